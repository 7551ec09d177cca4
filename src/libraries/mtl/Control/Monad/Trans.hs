-- | Lifting into a stack of transformers.
module Control.Monad.Trans (module Exports) where

import Control.Monad.IO.Class as Exports
import Control.Monad.Trans.Class as Exports
