module Data.Array.Storable.Safe (module Data.Array.Storable) where

import Data.Array.Storable
