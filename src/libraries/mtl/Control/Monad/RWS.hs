-- | 'MonadRWS' with the lazy transformer.
module Control.Monad.RWS (module Exports) where

import Control.Monad.RWS.Lazy as Exports
