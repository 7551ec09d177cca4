-- | What "Control.Parallel.MPI.Simple" and "Control.Parallel.MPI.Fast" share, and the types of the latter's elements.
module Control.Parallel.MPI.Base
  ( module Exports, char, wchar, short, int, long, longLong, unsignedChar, unsignedShort, unsigned, unsignedLong
  , unsignedLongLong, float, double, byte
  ) where

import Control.Parallel.MPI.Buffer (Repr (..))
import Control.Parallel.MPI.Buffer as Exports
  (Datatype, Operation, bandOp, borOp, bxorOp, landOp, lorOp, lxorOp, maxOp, minOp, prodOp, sumOp, typeSize)
import Control.Parallel.MPI.Group as Exports
import Control.Parallel.MPI.Job as Exports
import Control.Parallel.MPI.Request as Exports hiding (Call (..), newRequest)
import Control.Parallel.MPI.Simple as Exports
  ( Comm, MPIError (..), Rank, Tag, anySource, anyTag, barrier, commFree, commRank, commSelf, commSize, commSplit
  , commWorld, fromRank, fromTag, rankId, toRank, toTag, unitTag
  )
import Data.Int
import Data.Word

typeOf :: Repr e => e -> Datatype
typeOf = snd . representation

char, wchar, short, int, long, longLong, unsignedChar, unsignedShort, unsigned, unsignedLong, unsignedLongLong, float,
  double, byte :: Datatype
char = typeOf (0 :: Int8)
wchar = typeOf '\0'
short = typeOf (0 :: Int16)
int = typeOf (0 :: Int32)
long = typeOf (0 :: Int64)
longLong = long
unsignedChar = typeOf (0 :: Word8)
unsignedShort = typeOf (0 :: Word16)
unsigned = typeOf (0 :: Word32)
unsignedLong = typeOf (0 :: Word64)
unsignedLongLong = unsignedLong
float = typeOf (0 :: Float)
double = typeOf (0 :: Double)
byte = unsignedChar
