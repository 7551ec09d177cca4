{-# LANGUAGE FlexibleInstances, FunctionalDependencies, UndecidableInstances #-}

-- | Monads with an environment, an output and a state.
module Control.Monad.RWS.Class (MonadRWS, module Exports) where

import Control.Monad.Reader.Class as Exports
import Control.Monad.State.Class as Exports
import qualified Control.Monad.Trans.Except as Except
import qualified Control.Monad.Trans.Identity as Identity
import qualified Control.Monad.Trans.Maybe as Maybe
import qualified Control.Monad.Trans.RWS.Lazy as LazyRWS
import qualified Control.Monad.Trans.RWS.Strict as StrictRWS
import Control.Monad.Writer.Class as Exports

class (MonadReader r m, MonadWriter w m, MonadState s m) => MonadRWS r w s m | m -> r, m -> w, m -> s

instance (Monoid w, Monad m) => MonadRWS r w s (LazyRWS.RWST r w s m)

instance (Monoid w, Monad m) => MonadRWS r w s (StrictRWS.RWST r w s m)

instance MonadRWS r w s m => MonadRWS r w s (Except.ExceptT e m)

instance MonadRWS r w s m => MonadRWS r w s (Identity.IdentityT m)

instance MonadRWS r w s m => MonadRWS r w s (Maybe.MaybeT m)
