-- | An accumulated output that later steps can read.
module Control.Monad.Trans.Accum where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Trans.Class
import Control.Monad.Trans.Reader (ReaderT (..))
import Control.Monad.Trans.State (StateT (..))
import Control.Monad.Trans.Writer (WriterT (..))
import Data.Functor.Identity (Identity (..))

-- | From the output so far to a result and what this step adds.
newtype AccumT w m a = AccumT (w -> m (a, w))
  deriving (Functor)

type Accum w = AccumT w Identity

instance (Monoid w, Monad m) => Applicative (AccumT w m) where
  pure x = accum (const (x, mempty))
  (<*>) = ap

instance (Monoid w, Monad m) => Monad (AccumT w m) where
  m >>= k = AccumT $ \before -> do
    ~(x, early) <- runAccumT m before
    ~(y, late) <- runAccumT (k x) (before <> early)
    return (y, early <> late)

instance (Monoid w, MonadPlus m) => Alternative (AccumT w m) where
  empty = AccumT (const mzero)
  m <|> n = AccumT (\w -> runAccumT m w `mplus` runAccumT n w)

instance (Monoid w, MonadFix m) => MonadFix (AccumT w m) where
  mfix f = AccumT (\w -> mfix (\ ~(x, _) -> runAccumT (f x) w))

instance (Monoid w, MonadFail m) => MonadFail (AccumT w m) where fail = AccumT . const . fail
instance (Monoid w, MonadPlus m) => MonadPlus (AccumT w m)
instance Monoid w => MonadTrans (AccumT w) where lift action = AccumT (const (fmap (, mempty) action))
instance (Monoid w, MonadIO m) => MonadIO (AccumT w m) where liftIO = lift . liftIO

runAccumT :: AccumT w m a -> w -> m (a, w)
runAccumT (AccumT f) = f

execAccumT :: Monad m => AccumT w m a -> w -> m w
execAccumT m = fmap snd . runAccumT m

evalAccumT :: (Monad m, Monoid w) => AccumT w m a -> w -> m a
evalAccumT m = fmap fst . runAccumT m

mapAccumT :: (m (a, w) -> n (b, w)) -> AccumT w m a -> AccumT w n b
mapAccumT f m = AccumT (f . runAccumT m)

runAccum :: Accum w a -> w -> (a, w)
runAccum m = runIdentity . runAccumT m

execAccum :: Accum w a -> w -> w
execAccum m = snd . runAccum m

evalAccum :: Monoid w => Accum w a -> w -> a
evalAccum m = fst . runAccum m

mapAccum :: ((a, w) -> (b, w)) -> Accum w a -> Accum w b
mapAccum = mapAccumT . fmap

accum :: Monad m => (w -> (a, w)) -> AccumT w m a
accum f = AccumT (return . f)

look :: (Monoid w, Monad m) => AccumT w m w
look = looks id

looks :: (Monoid w, Monad m) => (w -> a) -> AccumT w m a
looks f = accum (\w -> (f w, mempty))

add :: Monad m => w -> AccumT w m ()
add w = accum (const ((), w))

readerToAccumT :: (Functor m, Monoid w) => ReaderT w m a -> AccumT w m a
readerToAccumT m = AccumT (fmap (, mempty) . runReaderT m)

writerToAccumT :: WriterT w m a -> AccumT w m a
writerToAccumT = AccumT . const . runWriterT

accumToStateT :: (Functor m, Monoid w) => AccumT w m a -> StateT w m a
accumToStateT m = StateT (\w -> fmap (w <>) <$> runAccumT m w)
