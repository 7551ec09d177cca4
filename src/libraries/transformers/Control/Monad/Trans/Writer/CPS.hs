-- | An output that is accumulated as a strict state, and so in constant space.
module Control.Monad.Trans.Writer.CPS
  ( WriterT, Writer, writerT, runWriterT, execWriterT, mapWriterT, writer, runWriter, execWriter, mapWriter
  , tell, listen, listens, pass, censor, liftCallCC, liftCatch
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Control.Monad.Trans.State.Strict (StateT (..))
import qualified Control.Monad.Trans.State.Strict as State
import Data.Functor.Identity (Identity (..))

newtype WriterT w m a = WriterT {asState :: StateT w m a}
  deriving (Functor, Applicative, Monad, MonadFail, Alternative, MonadPlus, MonadFix, MonadIO)

type Writer w = WriterT w Identity

instance MonadTrans (WriterT w) where
  lift = WriterT . lift

writerT :: (Functor m, Monoid w) => m (a, w) -> WriterT w m a
writerT m = WriterT (StateT (\before -> fmap (\(x, w) -> let !after = before <> w in (x, after)) m))

runWriterT :: Monoid w => WriterT w m a -> m (a, w)
runWriterT m = runStateT (asState m) mempty

execWriterT :: (Monad m, Monoid w) => WriterT w m a -> m w
execWriterT m = State.execStateT (asState m) mempty

mapWriterT :: (Monad n, Monoid v, Monoid w) => (m (a, v) -> n (b, w)) -> WriterT v m a -> WriterT w n b
mapWriterT f = writerT . f . runWriterT

writer :: (Monoid w, Monad m) => (a, w) -> WriterT w m a
writer (x, w) = WriterT (StateT (\before -> let !after = before <> w in return (x, after)))
{-# INLINE writer #-}

runWriter :: Monoid w => Writer w a -> (a, w)
runWriter = runIdentity . runWriterT

execWriter :: Monoid w => Writer w a -> w
execWriter = snd . runWriter

mapWriter :: (Monoid v, Monoid w) => ((a, v) -> (b, w)) -> Writer v a -> Writer w b
mapWriter = mapWriterT . fmap

tell :: (Monoid w, Monad m) => w -> WriterT w m ()
tell w = writer ((), w)
{-# INLINE tell #-}

listen :: (Monoid w, Monad m) => WriterT w m a -> WriterT w m (a, w)
listen = listens id

listens :: (Monoid w, Monad m) => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f = mapWriterT (fmap (\(x, w) -> ((x, f w), w)))

pass :: (Monoid v, Monoid w, Monad m) => WriterT v m (a, v -> w) -> WriterT w m a
pass = mapWriterT (fmap (\((x, f), w) -> (x, f w)))

censor :: (Monoid w, Monad m) => (w -> w) -> WriterT w m a -> WriterT w m a
censor = mapWriterT . fmap . fmap

liftCallCC :: CallCC m (a, w) (b, w) -> CallCC (WriterT w m) a b
liftCallCC capture body = WriterT (State.liftCallCC capture (\escape -> asState (body (WriterT . escape))))

liftCatch :: Catch e m (a, w) -> Catch e (WriterT w m) a
liftCatch recover m handler = WriterT (State.liftCatch recover (asState m) (asState . handler))
