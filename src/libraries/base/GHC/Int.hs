{-# LANGUAGE CPP, MagicHash #-}
-- | Signed integers of fixed sizes, with their constructors.
module GHC.Int
  ( Int (..), Int8 (..), Int16 (..), Int32 (..), Int64 (..)
  ) where

import Data.Bits
import GHC.Base (Int (..))
import GHC.Enum (fromEnumError, predError, succError, toEnumError)
import GHC.IO.Errno (Int32 (..))
import GHC.Ix (Ix (..))
import GHC.Prim
import GHC.Num (Num (..))
import GHC.Real (Integral (..))
import GHC.Sized

data Int8 = I8# Int#
data Int16 = I16# Int#
data Int64 = I64# Int#

class Sized a where
  widen :: a -> Int
  narrow :: Int -> a

instance Sized Int8 where
  widen (I8# x) = I# x
  narrow (I# x) = I8# (narrow8Int# x)

instance Sized Int16 where
  widen (I16# x) = I# x
  narrow (I# x) = I16# (narrow16Int# x)

instance Sized Int32 where
  widen (I32# x) = I# x
  narrow (I# x) = I32# (narrow32Int# x)

instance Sized Int64 where
  widen (I64# x) = I# x
  narrow (I# x) = I64# x

-- | The least value divided by -1 is the one quotient that does not fit.
narrowQuotient :: Sized a => Int -> a
narrowQuotient q = let !x = narrow q in if widen x == q then x else overflowError
{-# INLINE narrowQuotient #-}

#define TYPE Int8
#define NAME "Int8"
#define WIDTH 8
#include "Sized.inc"

#define TYPE Int16
#define NAME "Int16"
#define WIDTH 16
#include "Sized.inc"

#define TYPE Int32
#define NAME "Int32"
#define WIDTH 32
#include "Sized.inc"

#define TYPE Int64
#define NAME "Int64"
#define WIDTH 64
#include "Sized.inc"
