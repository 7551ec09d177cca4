{-# LANGUAGE FlexibleInstances, FunctionalDependencies, UndecidableInstances #-}

-- | Monads with an environment, at any depth in a stack of transformers.
module Control.Monad.Reader.Class (MonadReader (..), asks) where

import Control.Monad.Trans.Class (lift)
import qualified Control.Monad.Trans.Cont as Cont
import qualified Control.Monad.Trans.Error as Error
import qualified Control.Monad.Trans.Except as Except
import qualified Control.Monad.Trans.Identity as Identity
import qualified Control.Monad.Trans.List as List
import qualified Control.Monad.Trans.Maybe as Maybe
import qualified Control.Monad.Trans.RWS.Lazy as LazyRWS
import qualified Control.Monad.Trans.RWS.Strict as StrictRWS
import qualified Control.Monad.Trans.Reader as Reader
import qualified Control.Monad.Trans.State.Lazy as LazyState
import qualified Control.Monad.Trans.State.Strict as StrictState
import qualified Control.Monad.Trans.Writer.Lazy as LazyWriter
import qualified Control.Monad.Trans.Writer.Strict as StrictWriter

class Monad m => MonadReader r m | m -> r where
  ask :: m r
  ask = reader id
  local :: (r -> r) -> m a -> m a
  reader :: (r -> a) -> m a
  reader f = ask >>= \r -> return (f r)
  {-# MINIMAL (ask | reader), local #-}

asks :: MonadReader r m => (r -> a) -> m a
asks = reader
{-# INLINE asks #-}

instance MonadReader r ((->) r) where
  local f m = m . f
  reader f = f

instance Monad m => MonadReader r (Reader.ReaderT r m) where
  ask = Reader.ask
  local = Reader.local
  reader = Reader.reader

instance (Monoid w, Monad m) => MonadReader r (LazyRWS.RWST r w s m) where
  ask = LazyRWS.ask
  local = LazyRWS.local
  reader = LazyRWS.reader

instance (Monoid w, Monad m) => MonadReader r (StrictRWS.RWST r w s m) where
  ask = StrictRWS.ask
  local = StrictRWS.local
  reader = StrictRWS.reader

instance MonadReader r m => MonadReader r (Cont.ContT q m) where
  ask = lift ask
  local f = Cont.liftLocal ask local f
  reader f = lift (reader f)

instance MonadReader r m => MonadReader r (Except.ExceptT e m) where
  ask = lift ask
  local f = Except.mapExceptT (local f)
  reader f = lift (reader f)

instance MonadReader r m => MonadReader r (Identity.IdentityT m) where
  ask = lift ask
  local f = Identity.mapIdentityT (local f)
  reader f = lift (reader f)

instance MonadReader r m => MonadReader r (Maybe.MaybeT m) where
  ask = lift ask
  local f = Maybe.mapMaybeT (local f)
  reader f = lift (reader f)

instance MonadReader r m => MonadReader r (LazyState.StateT s m) where
  ask = lift ask
  local f = LazyState.mapStateT (local f)
  reader f = lift (reader f)

instance MonadReader r m => MonadReader r (StrictState.StateT s m) where
  ask = lift ask
  local f = StrictState.mapStateT (local f)
  reader f = lift (reader f)

instance (Monoid w, MonadReader r m) => MonadReader r (LazyWriter.WriterT w m) where
  ask = lift ask
  local f = LazyWriter.mapWriterT (local f)
  reader f = lift (reader f)

instance (Monoid w, MonadReader r m) => MonadReader r (StrictWriter.WriterT w m) where
  ask = lift ask
  local f = StrictWriter.mapWriterT (local f)
  reader f = lift (reader f)

instance (Error.Error e, MonadReader r m) => MonadReader r (Error.ErrorT e m) where
  ask = lift ask
  local = Error.mapErrorT . local

instance MonadReader r m => MonadReader r (List.ListT m) where
  ask = lift ask
  local = List.mapListT . local
