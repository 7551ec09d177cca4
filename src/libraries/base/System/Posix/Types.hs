{-# LANGUAGE CPP, DerivingStrategies #-}
-- | The numeric types of POSIX.
module System.Posix.Types where

import Foreign
import Foreign.C.Types

#define INTEGRAL(NAME, BASE) \
newtype NAME = NAME BASE \
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Bits, FiniteBits, Storable)

INTEGRAL(CDev, Word64)
INTEGRAL(CIno, Word64)
INTEGRAL(CMode, Word32)
INTEGRAL(COff, Int64)
INTEGRAL(CPid, Int32)
INTEGRAL(CSsize, Int64)
INTEGRAL(CGid, Word32)
INTEGRAL(CUid, Word32)
INTEGRAL(CNlink, Word64)
INTEGRAL(CCc, Word8)
INTEGRAL(CSpeed, Word32)
INTEGRAL(CTcflag, Word32)
INTEGRAL(CRLim, Word64)
INTEGRAL(CBlkSize, Int64)
INTEGRAL(CBlkCnt, Int64)
INTEGRAL(CClockId, Int32)
INTEGRAL(CFsBlkCnt, Word64)
INTEGRAL(CFsFilCnt, Word64)
INTEGRAL(CId, Word32)
INTEGRAL(CKey, Int32)
INTEGRAL(Fd, CInt)

type DeviceID = CDev
type FileID = CIno
type FileMode = CMode
type FileOffset = COff
type ProcessID = CPid
type GroupID = CGid
type UserID = CUid
type LinkCount = CNlink
type ProcessGroupID = CPid
type ByteCount = CSize
type EpochTime = CTime
type Limit = CLong
