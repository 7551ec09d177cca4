-- | Maps with ordered keys: the lazy interface.
module Data.Map (module Data.Map.Lazy) where

import Data.Map.Lazy
import Prelude ()
