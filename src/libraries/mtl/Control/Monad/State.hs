-- | 'MonadState' with the lazy transformer.
module Control.Monad.State (module Exports) where

import Control.Monad.State.Lazy as Exports
