{-# LANGUAGE CPP, MagicHash #-}
-- | Unsigned integers of fixed sizes, with their constructors.
module GHC.Word
  ( Word (..), Word8 (..), Word16 (..), Word32 (..), Word64 (..)
  , byteSwap16, byteSwap32, byteSwap64
  , bitReverse8, bitReverse16, bitReverse32, bitReverse64
  ) where

import Data.Bits
import GHC.Base (Word (..))
import GHC.Enum (fromEnumError, predError, succError, toEnumError)
import GHC.Ix (Ix (..))
import GHC.Prim
import GHC.Num (Num (..))
import GHC.Real (Integral (..))
import GHC.Sized

data Word8 = W8# Word#
data Word16 = W16# Word#
data Word32 = W32# Word#
data Word64 = W64# Word#

class Sized a where
  widen :: a -> Word
  narrow :: Word -> a

instance Sized Word8 where
  widen (W8# x) = W# x
  narrow (W# x) = W8# (narrow8Word# x)

instance Sized Word16 where
  widen (W16# x) = W# x
  narrow (W# x) = W16# (narrow16Word# x)

instance Sized Word32 where
  widen (W32# x) = W# x
  narrow (W# x) = W32# (narrow32Word# x)

instance Sized Word64 where
  widen (W64# x) = W# x
  narrow (W# x) = W64# x

-- | An unsigned quotient always fits.
narrowQuotient :: Sized a => Word -> a
narrowQuotient q = narrow q
{-# INLINE narrowQuotient #-}

swapBytes, reverseBits :: (Sized a, FiniteBits a) => a -> a
swapBytes x = case widen x of W# w -> narrow (W# (byteSwap# w) `shiftR` (64 - finiteBitSize x))
reverseBits x = narrow (exchange 1 0x55 (exchange 2 0x33 (exchange 4 0x0f (widen (swapBytes x)))))
  where
    exchange distance byteMask w = (w .&. mask) `shiftL` distance .|. w `shiftR` distance .&. mask
      where mask = byteMask * 0x0101010101010101

byteSwap16, bitReverse16 :: Word16 -> Word16
byteSwap16 = swapBytes
bitReverse16 = reverseBits

byteSwap32, bitReverse32 :: Word32 -> Word32
byteSwap32 = swapBytes
bitReverse32 = reverseBits

byteSwap64, bitReverse64 :: Word64 -> Word64
byteSwap64 = swapBytes
bitReverse64 = reverseBits

bitReverse8 :: Word8 -> Word8
bitReverse8 = reverseBits

#define TYPE Word8
#define NAME "Word8"
#define WIDTH 8
#include "Sized.inc"

#define TYPE Word16
#define NAME "Word16"
#define WIDTH 16
#include "Sized.inc"

#define TYPE Word32
#define NAME "Word32"
#define WIDTH 32
#include "Sized.inc"

#define TYPE Word64
#define NAME "Word64"
#define WIDTH 64
#include "Sized.inc"
