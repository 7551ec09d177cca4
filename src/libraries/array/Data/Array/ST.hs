-- | Mutable arrays in the ST monad.
module Data.Array.ST (STArray, STUArray, runSTArray, runSTUArray, module Data.Array.MArray) where

import Control.Monad.ST (ST, runST)
import Data.Array.Base (STUArray)
import Data.Array.Internal.Unboxed (runSTUArray)
import Data.Array.MArray
import GHC.Arr (Array, STArray, unsafeFreezeSTArray)

runSTArray :: (forall s. ST s (STArray s i e)) -> Array i e
runSTArray make = runST (make >>= unsafeFreezeSTArray)
