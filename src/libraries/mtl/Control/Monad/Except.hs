-- | 'MonadError' with its transformer.
module Control.Monad.Except (module Exports) where

import Control.Monad as Exports
import Control.Monad.Error.Class as Exports (MonadError (..), liftEither)
import Control.Monad.Fix as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.Except as Exports
  (Except, ExceptT (..), mapExcept, mapExceptT, runExcept, runExceptT, withExcept, withExceptT)
