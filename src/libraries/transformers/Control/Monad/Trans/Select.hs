-- | Searches that choose a value by how the rest of the program ranks it.
module Control.Monad.Trans.Select where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Trans.Class
import Control.Monad.Trans.Cont (ContT (..))
import Data.Functor.Identity (Identity (..))

newtype SelectT r m a = SelectT ((a -> m r) -> m a)

type Select r = SelectT r Identity

instance Functor m => Functor (SelectT r m) where
  fmap f m = SelectT (\rank -> f <$> runSelectT m (rank . f))

instance Monad m => Applicative (SelectT r m) where
  pure = lift . return
  (<*>) = ap

instance Monad m => Monad (SelectT r m) where
  m >>= k = SelectT $ \rank -> let best x = runSelectT (k x) rank in runSelectT m (\x -> best x >>= rank) >>= best

instance MonadPlus m => Alternative (SelectT r m) where
  empty = lift mzero
  m <|> n = SelectT (\rank -> runSelectT m rank `mplus` runSelectT n rank)

instance MonadFail m => MonadFail (SelectT r m) where fail = lift . fail
instance MonadPlus m => MonadPlus (SelectT r m)
instance MonadTrans (SelectT r) where lift = SelectT . const
instance MonadIO m => MonadIO (SelectT r m) where liftIO = lift . liftIO

runSelectT :: SelectT r m a -> (a -> m r) -> m a
runSelectT (SelectT f) = f

mapSelectT :: (m a -> m a) -> SelectT r m a -> SelectT r m a
mapSelectT f m = SelectT (f . runSelectT m)

select :: ((a -> r) -> a) -> Select r a
select f = SelectT (\rank -> Identity (f (runIdentity . rank)))

runSelect :: Select r a -> (a -> r) -> a
runSelect m rank = runIdentity (runSelectT m (Identity . rank))

mapSelect :: (a -> a) -> Select r a -> Select r a
mapSelect = mapSelectT . fmap

selectToContT :: Monad m => SelectT r m a -> ContT r m a
selectToContT m = ContT (\rest -> runSelectT m rest >>= rest)
