-- The body of both variants. MATCH makes a pattern irrefutable in the lazy one.

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

newtype RWST r w s m a = RWST { runRWST :: r -> s -> m (a, s, w) }

type RWS r w s = RWST r w s Identity

instance Functor m => Functor (RWST r w s m) where
  fmap f = mapRWST (fmap (\ MATCH(x, s, w) -> (f x, s, w)))
  {-# INLINE fmap #-}

instance (Monoid w, Monad m) => Applicative (RWST r w s m) where
  pure x = RWST (\_ s -> return (x, s, mempty))
  {-# INLINE pure #-}
  mf <*> mx = RWST $ \r s -> do
    MATCH(f, middle, early) <- runRWST mf r s
    MATCH(x, final, late) <- runRWST mx r middle
    return (f x, final, mappend early late)
  {-# INLINE (<*>) #-}

instance (Monoid w, Monad m) => Monad (RWST r w s m) where
  m >>= k = RWST $ \r s -> do
    MATCH(x, middle, early) <- runRWST m r s
    MATCH(y, final, late) <- runRWST (k x) r middle
    return (y, final, mappend early late)
  {-# INLINE (>>=) #-}
  m >> n = m >>= \_ -> n
  {-# INLINE (>>) #-}

instance (Monoid w, MonadFail m) => MonadFail (RWST r w s m) where
  fail message = RWST (\_ _ -> fail message)

instance (Monoid w, MonadPlus m) => Alternative (RWST r w s m) where
  empty = RWST (\_ _ -> mzero)
  m <|> n = RWST (\r s -> runRWST m r s `mplus` runRWST n r s)

instance (Monoid w, MonadPlus m) => MonadPlus (RWST r w s m)

instance (Monoid w, MonadFix m) => MonadFix (RWST r w s m) where
  mfix f = RWST (\r s -> mfix (\ ~(x, _, _) -> runRWST (f x) r s))

instance Monoid w => MonadTrans (RWST r w s) where
  lift action = RWST (\_ s -> action >>= \x -> return (x, s, mempty))
  {-# INLINE lift #-}

instance (Monoid w, MonadIO m) => MonadIO (RWST r w s m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

rws :: Monoid w => (r -> s -> (a, s, w)) -> RWS r w s a
rws f = RWST (\r s -> Identity (f r s))

runRWS :: RWS r w s a -> r -> s -> (a, s, w)
runRWS m r s = runIdentity (runRWST m r s)

evalRWS :: RWS r w s a -> r -> s -> (a, w)
evalRWS m r s = case runRWS m r s of (x, _, w) -> (x, w)

execRWS :: RWS r w s a -> r -> s -> (s, w)
execRWS m r s = case runRWS m r s of (_, final, w) -> (final, w)

evalRWST :: Monad m => RWST r w s m a -> r -> s -> m (a, w)
evalRWST m r s = runRWST m r s >>= \ MATCH(x, _, w) -> return (x, w)

execRWST :: Monad m => RWST r w s m a -> r -> s -> m (s, w)
execRWST m r s = runRWST m r s >>= \ MATCH(_, final, w) -> return (final, w)

mapRWS :: ((a, s, v) -> (b, s, w)) -> RWS r v s a -> RWS r w s b
mapRWS f = mapRWST (fmap f)

mapRWST :: (m (a, s, v) -> n (b, s, w)) -> RWST r v s m a -> RWST r w s n b
mapRWST f m = RWST (\r s -> f (runRWST m r s))
{-# INLINE mapRWST #-}

withRWS :: (q -> s -> (r, s)) -> RWS r w s a -> RWS q w s a
withRWS = withRWST

withRWST :: (q -> s -> (r, s)) -> RWST r w s m a -> RWST q w s m a
withRWST f m = RWST (\q s -> uncurry (runRWST m) (f q s))

reader, asks :: (Monoid w, Monad m) => (r -> a) -> RWST r w s m a
reader = asks
asks f = RWST (\r s -> return (f r, s, mempty))

ask :: (Monoid w, Monad m) => RWST r w s m r
ask = RWST (\r s -> return (r, s, mempty))

local :: (r -> r) -> RWST r w s m a -> RWST r w s m a
local f m = RWST (\r s -> runRWST m (f r) s)

writer :: Monad m => (a, w) -> RWST r w s m a
writer (x, w) = RWST (\_ s -> return (x, s, w))

tell :: Monad m => w -> RWST r w s m ()
tell w = writer ((), w)

listen :: Monad m => RWST r w s m a -> RWST r w s m (a, w)
listen = listens id

listens :: Monad m => (w -> b) -> RWST r w s m a -> RWST r w s m (a, b)
listens f = mapRWST (>>= \ MATCH(x, s, w) -> return ((x, f w), s, w))

pass :: Monad m => RWST r w s m (a, w -> w) -> RWST r w s m a
pass = mapRWST (>>= \ MATCH((x, f), s, w) -> return (x, s, f w))

censor :: Monad m => (w -> w) -> RWST r w s m a -> RWST r w s m a
censor f = mapRWST (>>= \ MATCH(x, s, w) -> return (x, s, f w))

state :: (Monoid w, Monad m) => (s -> (a, s)) -> RWST r w s m a
state f = RWST (\_ s -> case f s of (x, next) -> return (x, next, mempty))

get :: (Monoid w, Monad m) => RWST r w s m s
get = RWST (\_ s -> return (s, s, mempty))

gets :: (Monoid w, Monad m) => (s -> a) -> RWST r w s m a
gets f = RWST (\_ s -> return (f s, s, mempty))

put :: (Monoid w, Monad m) => s -> RWST r w s m ()
put s = RWST (\_ _ -> return ((), s, mempty))

modify :: (Monoid w, Monad m) => (s -> s) -> RWST r w s m ()
modify f = RWST (\_ s -> return ((), f s, mempty))

-- | An escape restores the state in which the continuation was captured.
liftCallCC :: Monoid w => CallCC m (a, s, w) (b, s, w) -> CallCC (RWST r w s m) a b
liftCallCC capture body = RWST $ \r s -> capture $ \escape ->
  runRWST (body (\x -> RWST (\_ _ -> escape (x, s, mempty)))) r s

-- | An escape keeps the state.
liftCallCC' :: Monoid w => CallCC m (a, s, w) (b, s, w) -> CallCC (RWST r w s m) a b
liftCallCC' capture body = RWST $ \r s -> capture $ \escape ->
  runRWST (body (\x -> RWST (\_ current -> escape (x, current, mempty)))) r s

liftCatch :: Catch e m (a, s, w) -> Catch e (RWST r w s m) a
liftCatch recover m handler = RWST (\r s -> recover (runRWST m r s) (\e -> runRWST (handler e) r s))

instance Contravariant m => Contravariant (RWST r w s m) where
  contramap f = mapRWST (contramap (\ MATCH(x, s, w) -> (f x, s, w)))
