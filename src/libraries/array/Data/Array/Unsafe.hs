-- | Conversions between arrays that share memory with the original.
module Data.Array.Unsafe (castSTUArray, castIOUArray, unsafeFreeze, unsafeThaw, unsafeForeignPtrToStorableArray) where

import Data.Array.Base
import Data.Array.Internal.Storable (unsafeForeignPtrToStorableArray)
import Data.Array.Internal.Unboxed (castIOUArray)
