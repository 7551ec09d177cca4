-- | 'MonadError' with the forerunner of its transformer.
module Control.Monad.Error (module Exports) where

import Control.Monad as Exports
import Control.Monad.Error.Class as Exports (Error (..), MonadError (..))
import Control.Monad.Fix as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.Error as Exports (ErrorT (..), mapErrorT)
