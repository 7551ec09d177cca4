module Data.Array.Storable.Internals (module Data.Array.Internal.Storable) where

import Data.Array.Internal.Storable
