-- | An environment, a state, and an output that is accumulated as a strict state too.
module Control.Monad.Trans.RWS.CPS
  ( RWST, RWS, rwsT, runRWST, evalRWST, execRWST, mapRWST, withRWST, rws, runRWS, evalRWS, execRWS, mapRWS, withRWS
  , reader, ask, local, asks, writer, tell, listen, listens, pass, censor, state, get, put, modify, gets
  , liftCallCC, liftCallCC', liftCatch
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Data.Functor.Identity (Identity (..))

newtype RWST r w s m a = RWST {step :: r -> s -> w -> m (a, s, w)}
  deriving (Functor)

type RWS r w s = RWST r w s Identity

instance Monad m => Applicative (RWST r w s m) where
  pure x = RWST (\_ s w -> return (x, s, w))
  (<*>) = ap
  m *> n = m >>= const n

instance Monad m => Monad (RWST r w s m) where
  m >>= k = RWST (\r s w -> step m r s w >>= \(x, next, more) -> step (k x) r next more)
  {-# INLINE (>>=) #-}

instance MonadPlus m => Alternative (RWST r w s m) where
  empty = lift mzero
  m <|> n = RWST (\r s w -> step m r s w `mplus` step n r s w)

instance MonadFix m => MonadFix (RWST r w s m) where
  mfix f = RWST (\r s w -> mfix (\ ~(x, _, _) -> step (f x) r s w))

instance MonadFail m => MonadFail (RWST r w s m) where fail = lift . fail
instance MonadPlus m => MonadPlus (RWST r w s m)
instance MonadTrans (RWST r w s) where lift action = RWST (\_ s w -> fmap (, s, w) action)
instance MonadIO m => MonadIO (RWST r w s m) where liftIO = lift . liftIO

rwsT :: (Functor m, Monoid w) => (r -> s -> m (a, s, w)) -> RWST r w s m a
rwsT f = RWST (\r s before -> fmap (\(x, next, w) -> let !after = before <> w in (x, next, after)) (f r s))

runRWST :: Monoid w => RWST r w s m a -> r -> s -> m (a, s, w)
runRWST m r s = step m r s mempty

evalRWST :: (Monad m, Monoid w) => RWST r w s m a -> r -> s -> m (a, w)
evalRWST m r s = runRWST m r s >>= \(x, _, w) -> return (x, w)

execRWST :: (Monad m, Monoid w) => RWST r w s m a -> r -> s -> m (s, w)
execRWST m r s = runRWST m r s >>= \(_, final, w) -> return (final, w)

mapRWST :: (Monad n, Monoid v, Monoid w) => (m (a, s, v) -> n (b, s, w)) -> RWST r v s m a -> RWST r w s n b
mapRWST f m = rwsT (\r -> f . runRWST m r)

withRWST :: (q -> s -> (r, s)) -> RWST r w s m a -> RWST q w s m a
withRWST f m = RWST (\r -> uncurry (step m) . f r)

rws :: Monoid w => (r -> s -> (a, s, w)) -> RWS r w s a
rws f = rwsT (\r -> Identity . f r)

runRWS :: Monoid w => RWS r w s a -> r -> s -> (a, s, w)
runRWS m r = runIdentity . runRWST m r

evalRWS :: Monoid w => RWS r w s a -> r -> s -> (a, w)
evalRWS m r = runIdentity . evalRWST m r

execRWS :: Monoid w => RWS r w s a -> r -> s -> (s, w)
execRWS m r = runIdentity . execRWST m r

mapRWS :: (Monoid v, Monoid w) => ((a, s, v) -> (b, s, w)) -> RWS r v s a -> RWS r w s b
mapRWS = mapRWST . fmap

withRWS :: (q -> s -> (r, s)) -> RWS r w s a -> RWS q w s a
withRWS = withRWST

reader, asks :: Monad m => (r -> a) -> RWST r w s m a
reader = asks
asks f = RWST (\r s w -> return (f r, s, w))

ask :: Monad m => RWST r w s m r
ask = asks id

local :: (r -> r) -> RWST r w s m a -> RWST r w s m a
local f m = RWST (step m . f)

writer :: (Monoid w, Monad m) => (a, w) -> RWST r w s m a
writer (x, w) = RWST (\_ s before -> let !after = before <> w in return (x, s, after))

tell :: (Monoid w, Monad m) => w -> RWST r w s m ()
tell w = writer ((), w)

listen :: (Monoid w, Monad m) => RWST r w s m a -> RWST r w s m (a, w)
listen = listens id

listens :: (Monoid w, Monad m) => (w -> b) -> RWST r w s m a -> RWST r w s m (a, b)
listens f = mapRWST (fmap (\(x, s, w) -> ((x, f w), s, w)))

pass :: (Monoid v, Monoid w, Monad m) => RWST r v s m (a, v -> w) -> RWST r w s m a
pass = mapRWST (fmap (\((x, f), s, w) -> (x, s, f w)))

censor :: (Monoid w, Monad m) => (w -> w) -> RWST r w s m a -> RWST r w s m a
censor f = pass . fmap (, f)

state :: Monad m => (s -> (a, s)) -> RWST r w s m a
state f = RWST (\_ s w -> case f s of (x, next) -> return (x, next, w))

get :: Monad m => RWST r w s m s
get = gets id

gets :: Monad m => (s -> a) -> RWST r w s m a
gets f = state (\s -> (f s, s))

put :: Monad m => s -> RWST r w s m ()
put = modify . const

modify :: Monad m => (s -> s) -> RWST r w s m ()
modify f = state (\s -> ((), f s))

-- | An escape takes the state back to where it was captured, or with the prime keeps it.
liftCallCC, liftCallCC' :: CallCC m (a, s, w) (b, s, w) -> CallCC (RWST r w s m) a b
liftCallCC capture body = RWST $ \r s w -> capture $ \escape ->
  step (body (\x -> RWST (\_ _ _ -> escape (x, s, w)))) r s w
liftCallCC' capture body = RWST $ \r s w -> capture $ \escape ->
  step (body (\x -> RWST (\_ later _ -> escape (x, later, w)))) r s w

liftCatch :: Catch e m (a, s, w) -> Catch e (RWST r w s m) a
liftCatch recover m handler = RWST (\r s w -> recover (step m r s w) (\e -> step (handler e) r s w))
