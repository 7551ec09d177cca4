-- | Mutable arrays that C can address.
module Data.Array.Storable
  ( StorableArray, withStorableArray, touchStorableArray, module Data.Array.MArray
  ) where

import Data.Array.Internal.Storable
import Data.Array.MArray
