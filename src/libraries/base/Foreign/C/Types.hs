{-# LANGUAGE CPP, DerivingStrategies #-}
-- | The arithmetic types of C, on a 64-bit Linux.
module Foreign.C.Types where

import Data.Bits
import Data.Int
import Data.Word
import Foreign.Storable

#define WHOLE deriving newtype (Eq, Ord, Show, Read, Enum, Bounded, Num, Real, Integral, Bits, Storable)
#define FLOATING \
  deriving newtype (Eq, Ord, Show, Read, Enum, Num, Real, Fractional, Floating, RealFrac, RealFloat, Storable)

newtype CChar = CChar Int8 WHOLE
newtype CUChar = CUChar Word8 WHOLE
newtype CInt = CInt Int32 WHOLE
newtype CUInt = CUInt Word32 WHOLE
newtype CLong = CLong Int64 WHOLE
newtype CULong = CULong Word64 WHOLE
newtype CSize = CSize Word64 WHOLE
newtype CFloat = CFloat Float FLOATING
newtype CDouble = CDouble Double FLOATING
