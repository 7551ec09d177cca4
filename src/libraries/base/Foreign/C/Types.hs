{-# LANGUAGE CPP, DerivingStrategies #-}
-- | The arithmetic types of C, on a 64-bit Linux.
module Foreign.C.Types (module Foreign.C.Types, CInt (..)) where

import Data.Bits
import Data.Int
import Data.Word
import Foreign.Storable
import GHC.IO.Errno (CInt (..))

#define WHOLE \
  deriving newtype (Eq, Ord, Show, Read, Enum, Bounded, Num, Real, Integral, Bits, FiniteBits, Storable)
#define COUNTING deriving newtype (Eq, Ord, Show, Read, Enum, Num, Real, Storable)
#define FLOATING \
  deriving newtype (Eq, Ord, Show, Read, Enum, Num, Real, Fractional, Floating, RealFrac, RealFloat, Storable)

newtype CChar = CChar Int8 WHOLE
newtype CSChar = CSChar Int8 WHOLE
newtype CUChar = CUChar Word8 WHOLE
newtype CShort = CShort Int16 WHOLE
newtype CUShort = CUShort Word16 WHOLE
newtype CUInt = CUInt Word32 WHOLE
newtype CLong = CLong Int64 WHOLE
newtype CULong = CULong Word64 WHOLE
newtype CLLong = CLLong Int64 WHOLE
newtype CULLong = CULLong Word64 WHOLE
newtype CBool = CBool Word8 WHOLE
newtype CPtrdiff = CPtrdiff Int64 WHOLE
newtype CSize = CSize Word64 WHOLE
newtype CWchar = CWchar Int32 WHOLE
newtype CSigAtomic = CSigAtomic Int32 WHOLE
newtype CIntPtr = CIntPtr Int64 WHOLE
newtype CUIntPtr = CUIntPtr Word64 WHOLE
newtype CIntMax = CIntMax Int64 WHOLE
newtype CUIntMax = CUIntMax Word64 WHOLE
newtype CClock = CClock Int64 COUNTING
newtype CTime = CTime Int64 COUNTING
newtype CUSeconds = CUSeconds Word32 COUNTING
newtype CSUSeconds = CSUSeconds Int64 COUNTING
newtype CFloat = CFloat Float FLOATING
newtype CDouble = CDouble Double FLOATING

deriving newtype instance Ord CInt
deriving newtype instance Show CInt
deriving newtype instance Read CInt
deriving newtype instance Enum CInt
deriving newtype instance Bounded CInt
deriving newtype instance Num CInt
deriving newtype instance Real CInt
deriving newtype instance Integral CInt
deriving newtype instance Bits CInt
deriving newtype instance FiniteBits CInt
deriving newtype instance Storable CInt

data CFile
data CFpos
data CJmpBuf
