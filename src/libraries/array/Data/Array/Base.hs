-- | The array classes with their unchecked methods, and the arrays with their constructors.
module Data.Array.Base
  ( IArray (bounds, numElements, unsafeArray, unsafeAt, unsafeReplace, unsafeAccum, unsafeAccumArray)
  , array, listArray, accumArray, (!), indices, elems, assocs, (//), accum, amap, ixmap
  , MArray (getBounds, getNumElements, newArray, newArray_, unsafeNewArray_, unsafeRead, unsafeWrite)
  , newListArray, readArray, writeArray, getElems, getAssocs, mapArray, mapIndices
  , freeze, thaw, unsafeFreeze, unsafeThaw
  , UArray (..), STUArray (..), castSTUArray
  , freezeSTUArray, thawSTUArray, unsafeFreezeSTUArray, unsafeThawSTUArray
  , safeIndex, safeRangeSize, arrEleBottom
  ) where

import Data.Array.Internal.Immutable
import Data.Array.Internal.Mutable
import Data.Array.Internal.Packed
import Data.Array.Internal.Unboxed ()
import GHC.Arr (arrEleBottom, safeIndex, safeRangeSize)
