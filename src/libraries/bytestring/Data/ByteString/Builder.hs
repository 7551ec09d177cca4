-- | Strings of bytes that are joined in constant time.
module Data.ByteString.Builder
  ( Builder, toLazyByteString, hPutBuilder, byteString, lazyByteString, char7, char8, charUtf8, string7, string8
  , stringUtf8, word8, int8, word16BE, word16LE, word32BE, word32LE, word64BE, word64LE
  , intDec, int64Dec, integerDec, wordDec, word8Dec, word64Dec, floatDec, doubleDec, word8HexFixed, byteStringHex
  ) where

import Data.Bits (FiniteBits (..), shiftR)
import qualified Data.ByteString as S
import qualified Data.ByteString.Lazy as L
import Data.Char (intToDigit)
import Data.Int
import Data.String (IsString (..))
import Data.Text.Encoding (encodeUtf8)
import Data.Word
import System.IO (Handle)

newtype Builder = Builder ([S.ByteString] -> [S.ByteString])

instance Semigroup Builder where
  Builder first <> Builder second = Builder (first . second)

instance Monoid Builder where
  mempty = Builder id

instance IsString Builder where
  fromString = stringUtf8

-- | Small pieces are gathered into chunks.
toLazyByteString :: Builder -> L.ByteString
toLazyByteString (Builder pieces) = L.fromChunks (gather 0 [] (pieces []))
  where
    gather size held rest = case rest of
      piece : later | size < 4096 -> gather (size + S.length piece) (piece : held) later
      _ -> S.concat (reverse held) : if null rest then [] else gather 0 [] rest

hPutBuilder :: Handle -> Builder -> IO ()
hPutBuilder handle = L.hPut handle . toLazyByteString

byteString, byteStringHex :: S.ByteString -> Builder
byteString s = Builder (s :)
byteStringHex = foldMap word8HexFixed . S.unpack

lazyByteString :: L.ByteString -> Builder
lazyByteString s = Builder (L.toChunks s ++)

char7, char8, charUtf8 :: Char -> Builder
char7 c = word8 (fromIntegral (fromEnum c `mod` 128))
char8 c = word8 (fromIntegral (fromEnum c))
charUtf8 c = if c < '\x80' then char8 c else stringUtf8 [c]

string7, string8, stringUtf8 :: String -> Builder
string7 = foldMap char7
string8 = lazyByteString . fromString
stringUtf8 text = case splitAt 1024 text of
  ([], _) -> mempty
  (piece, rest) -> byteString (encodeUtf8 (fromString piece)) <> stringUtf8 rest

word8, word8Dec, word8HexFixed :: Word8 -> Builder
word8 = byteString . S.singleton
word8Dec = decimal
word8HexFixed byte = string8 (map (intToDigit . fromIntegral) [byte `div` 16, byte `mod` 16])

int8 :: Int8 -> Builder
int8 = word8 . fromIntegral

littleEndian, bigEndian :: (Integral a, FiniteBits a) => a -> Builder
littleEndian x = byteString (S.pack [fromIntegral (x `shiftR` low) | low <- [0, 8 .. finiteBitSize x - 8]])
bigEndian x = byteString (S.pack [fromIntegral (x `shiftR` low) | low <- reverse [0, 8 .. finiteBitSize x - 8]])

decimal :: Show a => a -> Builder
decimal = byteString . fromString . show

word16BE, word16LE :: Word16 -> Builder
word16BE = bigEndian
word16LE = littleEndian

word32BE, word32LE :: Word32 -> Builder
word32BE = bigEndian
word32LE = littleEndian

word64BE, word64LE, word64Dec :: Word64 -> Builder
word64BE = bigEndian
word64LE = littleEndian
word64Dec = decimal

intDec :: Int -> Builder
intDec = decimal

int64Dec :: Int64 -> Builder
int64Dec = decimal

integerDec :: Integer -> Builder
integerDec = decimal

wordDec :: Word -> Builder
wordDec = decimal

floatDec :: Float -> Builder
floatDec = decimal

doubleDec :: Double -> Builder
doubleDec = decimal
