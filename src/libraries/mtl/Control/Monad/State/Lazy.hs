-- | 'MonadState' with the lazy transformer.
module Control.Monad.State.Lazy (module Exports) where

import Control.Monad as Exports
import Control.Monad.Fix as Exports
import Control.Monad.State.Class as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.State.Lazy as Exports
  (State, StateT (..), evalState, evalStateT, execState, execStateT, mapState, mapStateT, runState, withState,
   withStateT)
