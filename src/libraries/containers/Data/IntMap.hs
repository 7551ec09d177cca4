-- | Maps with Int keys: the lazy interface.
module Data.IntMap (module Data.IntMap.Lazy) where

import Data.IntMap.Lazy
import Prelude ()
