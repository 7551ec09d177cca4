-- The body of both variants. MATCH makes a pattern irrefutable in the lazy one.

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

newtype StateT s m a = StateT { runStateT :: s -> m (a, s) }

type State s = StateT s Identity

instance Functor m => Functor (StateT s m) where
  fmap f m = StateT (\s -> fmap (\ MATCH(x, next) -> (f x, next)) (runStateT m s))
  {-# INLINE fmap #-}

instance Monad m => Applicative (StateT s m) where
  pure x = StateT (\s -> return (x, s))
  {-# INLINE pure #-}
  mf <*> mx = mf >>= \f -> mx >>= \x -> pure (f x)
  {-# INLINE (<*>) #-}
  m *> n = m >>= \_ -> n
  {-# INLINE (*>) #-}

instance Monad m => Monad (StateT s m) where
  m >>= k = StateT (\s -> runStateT m s >>= \ MATCH(x, next) -> runStateT (k x) next)
  {-# INLINE (>>=) #-}
  m >> n = m >>= \_ -> n
  {-# INLINE (>>) #-}

instance MonadFail m => MonadFail (StateT s m) where
  fail message = StateT (\_ -> fail message)

instance MonadPlus m => Alternative (StateT s m) where
  empty = StateT (\_ -> mzero)
  m <|> n = StateT (\s -> runStateT m s `mplus` runStateT n s)
  {-# INLINE (<|>) #-}

instance MonadPlus m => MonadPlus (StateT s m)

instance MonadFix m => MonadFix (StateT s m) where
  mfix f = StateT (\s -> mfix (\result -> runStateT (f (fst result)) s))

instance MonadTrans (StateT s) where
  lift action = StateT (\s -> action >>= \x -> return (x, s))
  {-# INLINE lift #-}

instance MonadIO m => MonadIO (StateT s m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

runState :: State s a -> s -> (a, s)
runState m s = runIdentity (runStateT m s)

evalState :: State s a -> s -> a
evalState m s = fst (runState m s)

execState :: State s a -> s -> s
execState m s = snd (runState m s)

evalStateT :: Monad m => StateT s m a -> s -> m a
evalStateT m s = runStateT m s >>= \ MATCH(x, _) -> return x

execStateT :: Monad m => StateT s m a -> s -> m s
execStateT m s = runStateT m s >>= \ MATCH(_, final) -> return final

mapState :: ((a, s) -> (b, s)) -> State s a -> State s b
mapState f = mapStateT (fmap f)

mapStateT :: (m (a, s) -> n (b, s)) -> StateT s m a -> StateT s n b
mapStateT f m = StateT (\s -> f (runStateT m s))

withState :: (s -> s) -> State s a -> State s a
withState = withStateT

withStateT :: (s -> s) -> StateT s m a -> StateT s m a
withStateT f m = StateT (\s -> runStateT m (f s))

state :: Monad m => (s -> (a, s)) -> StateT s m a
state f = StateT (\s -> return (f s))
{-# INLINE state #-}

get :: Monad m => StateT s m s
get = StateT (\s -> return (s, s))
{-# INLINE get #-}

gets :: Monad m => (s -> a) -> StateT s m a
gets f = StateT (\s -> return (f s, s))
{-# INLINE gets #-}

put :: Monad m => s -> StateT s m ()
put s = StateT (\_ -> return ((), s))
{-# INLINE put #-}

modify :: Monad m => (s -> s) -> StateT s m ()
modify f = StateT (\s -> return ((), f s))
{-# INLINE modify #-}

modify' :: Monad m => (s -> s) -> StateT s m ()
modify' f = get >>= \s -> put $! f s
{-# INLINE modify' #-}

-- | An escape restores the state in which the continuation was captured.
liftCallCC :: CallCC m (a, s) (b, s) -> CallCC (StateT s m) a b
liftCallCC capture body = StateT $ \s -> capture $ \escape -> runStateT (body (\x -> StateT (\_ -> escape (x, s)))) s

-- | An escape keeps the state.
liftCallCC' :: CallCC m (a, s) (b, s) -> CallCC (StateT s m) a b
liftCallCC' capture body = StateT $ \s -> capture $ \escape -> runStateT (body (StateT . curry escape)) s

liftCatch :: Catch e m (a, s) -> Catch e (StateT s m) a
liftCatch recover m handler = StateT (\s -> recover (runStateT m s) (\e -> runStateT (handler e) s))

liftListen :: Monad m => Listen w m (a, s) -> Listen w (StateT s m) a
liftListen overhear = mapStateT (\inner -> overhear inner >>= \ MATCH((x, s), w) -> return ((x, w), s))

liftPass :: Monad m => Pass w m (a, s) -> Pass w (StateT s m) a
liftPass edit = mapStateT (\inner -> edit (inner >>= \ MATCH((x, f), s) -> return ((x, s), f)))

instance Contravariant m => Contravariant (StateT s m) where
  contramap f m = StateT (contramap (\ MATCH(x, next) -> (f x, next)) . runStateT m)
