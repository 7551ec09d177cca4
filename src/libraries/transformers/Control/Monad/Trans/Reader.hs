-- | An environment that every step can read.
module Control.Monad.Trans.Reader where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

newtype ReaderT r m a = ReaderT { runReaderT :: r -> m a }

type Reader r = ReaderT r Identity

instance Functor m => Functor (ReaderT r m) where
  fmap f m = ReaderT (\r -> fmap f (runReaderT m r))
  {-# INLINE fmap #-}
  x <$ m = ReaderT (\r -> x <$ runReaderT m r)

instance Applicative m => Applicative (ReaderT r m) where
  pure x = ReaderT (\_ -> pure x)
  {-# INLINE pure #-}
  mf <*> mx = ReaderT (\r -> runReaderT mf r <*> runReaderT mx r)
  {-# INLINE (<*>) #-}
  m *> n = ReaderT (\r -> runReaderT m r *> runReaderT n r)
  {-# INLINE (*>) #-}
  m <* n = ReaderT (\r -> runReaderT m r <* runReaderT n r)

instance Monad m => Monad (ReaderT r m) where
  m >>= k = ReaderT (\r -> runReaderT m r >>= \x -> runReaderT (k x) r)
  {-# INLINE (>>=) #-}
  m >> n = ReaderT (\r -> runReaderT m r >> runReaderT n r)
  {-# INLINE (>>) #-}

instance MonadFail m => MonadFail (ReaderT r m) where
  fail message = lift (fail message)

instance Alternative m => Alternative (ReaderT r m) where
  empty = ReaderT (const empty)
  m <|> n = ReaderT (\r -> runReaderT m r <|> runReaderT n r)

instance MonadPlus m => MonadPlus (ReaderT r m) where
  mzero = lift mzero
  mplus m n = ReaderT (\r -> runReaderT m r `mplus` runReaderT n r)

instance MonadFix m => MonadFix (ReaderT r m) where
  mfix f = ReaderT (\r -> mfix (\x -> runReaderT (f x) r))

instance MonadTrans (ReaderT r) where
  lift action = ReaderT (\_ -> action)
  {-# INLINE lift #-}

instance MonadIO m => MonadIO (ReaderT r m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

runReader :: Reader r a -> r -> a
runReader m r = runIdentity (runReaderT m r)

mapReader :: (a -> b) -> Reader r a -> Reader r b
mapReader = fmap

mapReaderT :: (m a -> n b) -> ReaderT r m a -> ReaderT r n b
mapReaderT f m = ReaderT (\r -> f (runReaderT m r))

withReader :: (q -> r) -> Reader r a -> Reader q a
withReader = withReaderT

withReaderT :: (q -> r) -> ReaderT r m a -> ReaderT q m a
withReaderT f m = ReaderT (\q -> runReaderT m (f q))

reader, asks :: Monad m => (r -> a) -> ReaderT r m a
reader = asks
asks f = ReaderT (\r -> return (f r))
{-# INLINE asks #-}

ask :: Monad m => ReaderT r m r
ask = ReaderT return
{-# INLINE ask #-}

local :: (r -> r) -> ReaderT r m a -> ReaderT r m a
local = withReaderT

liftCallCC :: CallCC m a b -> CallCC (ReaderT r m) a b
liftCallCC capture body = ReaderT $ \r -> capture $ \escape -> runReaderT (body (\x -> ReaderT (\_ -> escape x))) r

liftCatch :: Catch e m a -> Catch e (ReaderT r m) a
liftCatch recover m handler = ReaderT (\r -> recover (runReaderT m r) (\e -> runReaderT (handler e) r))

instance MonadZip m => MonadZip (ReaderT r m) where
  mzipWith f m n = ReaderT (\r -> mzipWith f (runReaderT m r) (runReaderT n r))

instance Contravariant m => Contravariant (ReaderT r m) where
  contramap f m = ReaderT (contramap f . runReaderT m)
