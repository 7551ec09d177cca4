{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Pointers.
--
-- Note [Pointers]
-- No C code can be called, so a pointer need not be a machine address. It is an array of bytes on the heap with an
-- address in it. A census thus sees what 'Foreign.malloc' hands out, and an access out of bounds is an exception.
-- An address has the offset in its low bits, and above them the number of the block: 0 for 'nullPtr', 1 for a block
-- that lives only as long as something points at it, and more for one in the table of "GHC.Ptr.Blocks".
module GHC.Ptr
  ( Ptr (..), nullPtr, castPtr, plusPtr, minusPtr, alignPtr
  , blockSpan, blockNumber, pointInto, checkedOffset
  ) where

import GHC.Base
import GHC.IO
import GHC.IO.Bytes
import GHC.Num
import GHC.Real
import GHC.Show

data Ptr a = Ptr !Bytes !Int

blockSpan :: Int
blockSpan = 0x1000000000

blockNumber :: Ptr a -> Int
blockNumber (Ptr _ address) = address `quotInt` blockSpan

-- | At an offset of an array that has no number.
pointInto :: Bytes -> Int -> Ptr a
pointInto bytes offset = Ptr bytes (blockSpan + offset)

-- | The pointer's offset, if so many bytes from there on lie within its block.
checkedOffset :: Ptr a -> Int -> IO Int
checkedOffset (Ptr bytes (I# address)) count
  | count >= 0 && count <= capacity bytes - offset = return offset
  | otherwise = outOfBounds offset count (capacity bytes)
  where
    offset = I# (andI# address 0xFFFFFFFFF#)
{-# INLINE checkedOffset #-}

outOfBounds :: Int -> Int -> Int -> IO a
outOfBounds offset count size = errorWithoutStackTrace $
  "Foreign: an access to " ++ show count ++ " bytes at offset " ++ show offset ++ " of a block of " ++ show size
{-# NOINLINE outOfBounds #-}

nullPtr :: Ptr a
nullPtr = Ptr (unsafePerformIO (newBytes 0)) 0
{-# NOINLINE nullPtr #-}

castPtr :: Ptr a -> Ptr b
castPtr (Ptr bytes address) = Ptr bytes address

plusPtr :: Ptr a -> Int -> Ptr b
plusPtr (Ptr bytes address) distance = Ptr bytes (address + distance)

minusPtr :: Ptr a -> Ptr b -> Int
minusPtr (Ptr _ to) (Ptr _ from) = to - from

alignPtr :: Ptr a -> Int -> Ptr a
alignPtr pointer@(Ptr _ address) alignment = pointer `plusPtr` (negate address `mod` alignment)

instance Eq (Ptr a) where
  p@(Ptr (Bytes one) a) == Ptr (Bytes other) b =
    a == b && (blockNumber p /= 1 || isTrue# (sameMutableByteArray# one other))

instance Ord (Ptr a) where
  compare (Ptr _ a) (Ptr _ b) = compare a b
  Ptr _ a < Ptr _ b = a < b
  Ptr _ a <= Ptr _ b = a <= b
  Ptr _ a > Ptr _ b = a > b
  Ptr _ a >= Ptr _ b = a >= b

instance Show (Ptr a) where
  showsPrec _ (Ptr _ address) = showString "0x" . digits (16 :: Int) address
    where
      digits 0 _ = id
      digits left n = digits (left - 1) (n `div` 16) . showChar (intToDigit (n `mod` 16))
