-- | Immutable arrays of evaluated values, packed without pointers.
module Data.Array.Unboxed (UArray, module Data.Array.IArray) where

import Data.Array.Base (UArray)
import Data.Array.IArray
