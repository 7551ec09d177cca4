-- | 'MonadWriter' with the lazy transformer.
module Control.Monad.Writer (module Exports) where

import Control.Monad.Writer.Lazy as Exports
