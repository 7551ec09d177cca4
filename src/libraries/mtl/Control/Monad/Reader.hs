-- | 'MonadReader' with its transformer.
module Control.Monad.Reader (module Exports) where

import Control.Monad as Exports
import Control.Monad.Fix as Exports
import Control.Monad.Reader.Class as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.Reader as Exports
  (Reader, ReaderT (..), mapReader, mapReaderT, runReader, withReader, withReaderT)
