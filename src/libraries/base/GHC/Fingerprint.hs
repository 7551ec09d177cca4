-- | Fingerprints, which are MD5 digests (RFC 1321).
module GHC.Fingerprint (Fingerprint (..), fingerprint0, fingerprintString, fingerprintFingerprints) where

import Data.Bits
import Data.List (foldl')
import GHC.Fingerprint.Type
import GHC.Word (Word32, Word64)

fingerprint0 :: Fingerprint
fingerprint0 = Fingerprint 0 0

fingerprintString :: String -> Fingerprint
fingerprintString = digest . concatMap (reverse . lowFirst 4 . fromIntegral . fromEnum)

fingerprintFingerprints :: [Fingerprint] -> Fingerprint
fingerprintFingerprints parts = digest (concat [reverse (lowFirst 8 half) | Fingerprint high low <- parts, half <- [high, low]])

-- | That many bytes of a number.
lowFirst :: Int -> Word64 -> [Word64]
lowFirst count number = [number `shiftR` (8 * index) .&. 0xff | index <- [0 .. count - 1]]

fromHighFirst :: [Word64] -> Word64
fromHighFirst = foldl' (\number byte -> number `shiftL` 8 .|. byte) 0

groupsOf :: Int -> [a] -> [[a]]
groupsOf size = takeWhile (not . null) . map (take size) . iterate (drop size)

data State = State !Word32 !Word32 !Word32 !Word32

digest :: [Word64] -> Fingerprint
digest bytes = Fingerprint (half a b) (half c d)
  where
    size = length bytes
    padded = bytes ++ 0x80 : replicate ((55 - size) `mod` 64) 0 ++ lowFirst 8 (8 * fromIntegral size)
    blocks = groupsOf 16 (map (fromIntegral . fromHighFirst . reverse) (groupsOf 4 padded))
    State a b c d = foldl' addBlock (State 0x67452301 0xefcdab89 0x98badcfe 0x10325476) blocks
    half first second = fromHighFirst (concatMap (lowFirst 4 . fromIntegral) [first, second])

addBlock :: State -> [Word32] -> State
addBlock before@(State a0 b0 c0 d0) block = case foldl' step before (zip3 [0 ..] sines rotations) of
  State a b c d -> State (a0 + a) (b0 + b) (c0 + c) (d0 + d)
  where
    step (State a b c d) (index, sine, rotation) = State d (b + rotateL (a + mixed + sine + block !! (word `mod` 16)) rotation) b c
      where
        (mixed, word) = case index `div` 16 :: Int of
          0 -> (b .&. c .|. complement b .&. d, index)
          1 -> (d .&. b .|. complement d .&. c, 5 * index + 1)
          2 -> (b `xor` c `xor` d, 3 * index + 5)
          _ -> (c `xor` (b .|. complement d), 7 * index)

sines :: [Word32]
sines = [floor (abs (sin angle) * 4294967296) | angle <- [1 .. 64 :: Double]]

rotations :: [Int]
rotations = concatMap (take 16 . cycle) [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]]
