{-# LANGUAGE MagicHash #-}

-- | The primitives, the boxes around them, and a few helpers that GHC keeps beside them.
module GHC.Exts
  ( module GHC.Prim, Int (..), Word (..), Float (..), Double (..), Char (..), Ptr (..), FunPtr (..), isTrue#
  , shiftL#, shiftRL#, iShiftL#, iShiftRA#, iShiftRL#, unpackCString#, build, augment
  , IsString (..), Constraint, Down (..), sortWith, groupWith, the, lazy, inline, oneShot
  , noinline, maxTupleSize, unpackCStringUtf8#, SpecConstrAnnotation (..)
  , IsList (..), TYPE, RuntimeRep (..), VecCount (..), VecElem (..), Any, SPEC (..), Coercible, coerce
  ) where

import Data.Coerce (Coercible, coerce)
import Data.Function (on)
import Data.Kind (Constraint)
import Data.List (groupBy, sortBy)
import Data.Ord (Down (..), comparing)
import Data.String (IsString (..))
import GHC.Base
import GHC.IsList
import GHC.Prim
import GHC.Ptr (FunPtr (..), Ptr (..))
import GHC.Types (Any, RuntimeRep (..), SPEC (..), TYPE, VecCount (..), VecElem (..))

sortWith :: Ord b => (a -> b) -> [a] -> [a]
sortWith key = sortBy (comparing key)

groupWith :: Ord b => (a -> b) -> [a] -> [[a]]
groupWith key = groupBy ((==) `on` key) . sortWith key

-- | The one value that a list holds, however many times.
the :: Eq a => [a] -> a
the (x : xs) = if all (== x) xs then x else errorWithoutStackTrace "GHC.Exts.the: non-identical list"
the [] = errorWithoutStackTrace "GHC.Exts.the: empty list"

-- | Hints to GHC's optimiser. They mean the same as 'id'.
lazy, inline, noinline :: a -> a
lazy x = x
inline x = x
noinline x = x
{-# NOINLINE noinline #-}

data SpecConstrAnnotation = NoSpecConstr | ForceSpecConstr
  deriving Eq

maxTupleSize :: Int
maxTupleSize = 62

unpackCStringUtf8# :: Addr# -> String
unpackCStringUtf8# text = unpackCString# text

oneShot :: (a -> b) -> a -> b
oneShot f = f

deriving instance Enum VecCount
deriving instance Enum VecElem
