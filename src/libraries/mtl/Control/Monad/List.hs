-- | The transformer of lists, with the monad utilities.
module Control.Monad.List (module Exports) where

import Control.Monad as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.List as Exports (ListT (..), mapListT)
