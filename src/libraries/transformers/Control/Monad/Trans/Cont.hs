-- | Computations that are handed the rest of the program.
module Control.Monad.Trans.Cont where

import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Trans.Class
import Data.Functor.Identity (Identity (..))

newtype ContT r m a = ContT { runContT :: (a -> m r) -> m r }

type Cont r = ContT r Identity

instance Functor (ContT r m) where
  fmap f m = ContT (\rest -> runContT m (\x -> rest (f x)))
  {-# INLINE fmap #-}

instance Applicative (ContT r m) where
  pure x = ContT (\rest -> rest x)
  {-# INLINE pure #-}
  mf <*> mx = mf >>= \f -> fmap f mx
  {-# INLINE (<*>) #-}
  m *> n = m >>= \_ -> n
  {-# INLINE (*>) #-}

instance Monad (ContT r m) where
  m >>= k = ContT (\rest -> runContT m (\x -> runContT (k x) rest))
  {-# INLINE (>>=) #-}

instance MonadFail m => MonadFail (ContT r m) where
  fail message = ContT (\_ -> fail message)

instance MonadTrans (ContT r) where
  lift action = ContT (action >>=)
  {-# INLINE lift #-}

instance MonadIO m => MonadIO (ContT r m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

cont :: ((a -> r) -> r) -> Cont r a
cont f = ContT (\rest -> Identity (f (runIdentity . rest)))

runCont :: Cont r a -> (a -> r) -> r
runCont m rest = runIdentity (runContT m (Identity . rest))

evalCont :: Cont r r -> r
evalCont m = runCont m id

evalContT :: Monad m => ContT r m r -> m r
evalContT m = runContT m return

mapCont :: (r -> r) -> Cont r a -> Cont r a
mapCont f = mapContT (fmap f)

mapContT :: (m r -> m r) -> ContT r m a -> ContT r m a
mapContT f m = ContT (\rest -> f (runContT m rest))

withCont :: ((b -> r) -> a -> r) -> Cont r a -> Cont r b
withCont f m = cont (\rest -> runCont m (f rest))

withContT :: ((b -> m r) -> a -> m r) -> ContT r m a -> ContT r m b
withContT f m = ContT (\rest -> runContT m (f rest))

callCC :: ((a -> ContT r m b) -> ContT r m a) -> ContT r m a
callCC body = ContT (\rest -> runContT (body (\x -> ContT (\_ -> rest x))) rest)

reset :: Cont r r -> Cont q r
reset = resetT

resetT :: Monad m => ContT r m r -> ContT q m r
resetT m = lift (evalContT m)

shift :: ((a -> r) -> Cont r r) -> Cont r a
shift body = cont (\rest -> evalCont (body rest))

shiftT :: Monad m => ((a -> m r) -> ContT r m r) -> ContT r m a
shiftT body = ContT (\rest -> evalContT (body rest))

-- | The continuation runs in the environment from before the change.
liftLocal :: Monad m => m e -> ((e -> e) -> m r -> m r) -> (e -> e) -> ContT r m a -> ContT r m a
liftLocal current within change m = ContT $ \rest ->
  current >>= \outer -> within change (runContT m (within (const outer) . rest))
