{-# LANGUAGE UndecidableInstances #-}
-- | Exceptions as values, over a monad that has none.
module Control.Monad.Catch.Pure (CatchT (..), Catch, runCatch, mapCatchT, module Control.Monad.Catch) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus, ap)
import Control.Monad.Catch
import Control.Monad.Reader.Class (MonadReader (..))
import Control.Monad.State.Class (MonadState (..))
import Control.Monad.Trans
import Data.Functor.Identity (Identity (..))

newtype CatchT m a = CatchT {runCatchT :: m (Either SomeException a)}
  deriving (Functor, Foldable, Traversable)

type Catch = CatchT Identity

runCatch :: Catch a -> Either SomeException a
runCatch = runIdentity . runCatchT

mapCatchT :: (m (Either SomeException a) -> n (Either SomeException b)) -> CatchT m a -> CatchT n b
mapCatchT f = CatchT . f . runCatchT

instance Monad m => Applicative (CatchT m) where
  pure = CatchT . return . Right
  (<*>) = ap

instance Monad m => Monad (CatchT m) where
  CatchT m >>= k = CatchT (m >>= either (return . Left) (runCatchT . k))

instance Monad m => Alternative (CatchT m) where
  empty = fail ""
  m <|> n = m `catchAll` const n

instance Monad m => MonadFail (CatchT m) where fail = throwM . userError
instance Monad m => MonadPlus (CatchT m)
instance MonadTrans CatchT where lift = CatchT . fmap Right
instance MonadIO m => MonadIO (CatchT m) where liftIO = lift . liftIO
instance MonadState s m => MonadState s (CatchT m) where state = lift . state
instance Monad m => MonadThrow (CatchT m) where throwM = CatchT . return . Left . toException

instance MonadReader r m => MonadReader r (CatchT m) where
  ask = lift ask
  local = mapCatchT . local

instance Monad m => MonadCatch (CatchT m) where
  catch (CatchT m) handler = CatchT $ m >>= \outcome -> case outcome of
    Left thrown | Just e <- fromException thrown -> runCatchT (handler e)
    _ -> return outcome

instance Monad m => MonadMask (CatchT m) where
  mask body = body id
  uninterruptibleMask body = body id
  generalBracket acquire release use = do
    resource <- acquire
    result <- use resource `catchAll` \e -> release resource (ExitCaseException e) >> throwM e
    (result,) <$> release resource (ExitCaseSuccess result)
