-- | Mutable arrays in the IO monad.
module Data.Array.IO (IOArray, IOUArray, module Data.Array.MArray) where

import Data.Array.Internal.Mutable (IOArray)
import Data.Array.Internal.Unboxed (IOUArray)
import Data.Array.MArray
