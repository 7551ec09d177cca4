-- | Leaving early without a reason.
module Control.Monad.Trans.Maybe where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Control.Monad.Trans.Except (ExceptT (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))
import Data.Maybe (fromMaybe)

newtype MaybeT m a = MaybeT { runMaybeT :: m (Maybe a) }

instance Functor m => Functor (MaybeT m) where
  fmap f (MaybeT m) = MaybeT (fmap (fmap f) m)
  {-# INLINE fmap #-}

instance Foldable m => Foldable (MaybeT m) where
  foldMap f (MaybeT m) = foldMap (foldMap f) m

instance Traversable m => Traversable (MaybeT m) where
  traverse f (MaybeT m) = MaybeT <$> traverse (traverse f) m

instance Monad m => Applicative (MaybeT m) where
  pure x = MaybeT (return (Just x))
  {-# INLINE pure #-}
  mf <*> mx = mf >>= \f -> mx >>= \x -> pure (f x)
  {-# INLINE (<*>) #-}
  m *> n = m >>= \_ -> n
  {-# INLINE (*>) #-}

instance Monad m => Monad (MaybeT m) where
  MaybeT m >>= k = MaybeT $ m >>= \outcome -> case outcome of
    Nothing -> return Nothing
    Just x -> runMaybeT (k x)
  {-# INLINE (>>=) #-}
  m >> n = m >>= \_ -> n
  {-# INLINE (>>) #-}

instance Monad m => MonadFail (MaybeT m) where
  fail _ = empty

instance Monad m => Alternative (MaybeT m) where
  empty = MaybeT (return Nothing)
  MaybeT m <|> MaybeT n = MaybeT (m >>= \outcome -> maybe n (\_ -> return outcome) outcome)

instance Monad m => MonadPlus (MaybeT m)

instance MonadFix m => MonadFix (MaybeT m) where
  mfix f = MaybeT (mfix (runMaybeT . f . fromMaybe failed))
    where failed = errorWithoutStackTrace "mfix (MaybeT): the result was needed, but the computation failed"

instance MonadTrans MaybeT where
  lift action = MaybeT (action >>= \x -> return (Just x))
  {-# INLINE lift #-}

instance MonadIO m => MonadIO (MaybeT m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

mapMaybeT :: (m (Maybe a) -> n (Maybe b)) -> MaybeT m a -> MaybeT n b
mapMaybeT f (MaybeT m) = MaybeT (f m)

maybeToExceptT :: Functor m => e -> MaybeT m a -> ExceptT e m a
maybeToExceptT reason (MaybeT m) = ExceptT (maybe (Left reason) Right <$> m)

exceptToMaybeT :: Functor m => ExceptT e m a -> MaybeT m a
exceptToMaybeT (ExceptT m) = MaybeT (either (const Nothing) Just <$> m)

liftCallCC :: CallCC m (Maybe a) (Maybe b) -> CallCC (MaybeT m) a b
liftCallCC capture body = MaybeT $ capture $ \escape -> runMaybeT (body (MaybeT . escape . Just))

liftCatch :: Catch e m (Maybe a) -> Catch e (MaybeT m) a
liftCatch recover (MaybeT m) handler = MaybeT (recover m (runMaybeT . handler))

liftListen :: Monad m => Listen w m (Maybe a) -> Listen w (MaybeT m) a
liftListen overhear (MaybeT m) = MaybeT (overhear m >>= \(outcome, w) -> return (fmap (\x -> (x, w)) outcome))

liftPass :: Monad m => Pass w m (Maybe a) -> Pass w (MaybeT m) a
liftPass edit (MaybeT m) = MaybeT (edit (m >>= \outcome -> return (fmap fst outcome, maybe id snd outcome)))

instance MonadZip m => MonadZip (MaybeT m) where
  mzipWith f (MaybeT m) (MaybeT n) = MaybeT (mzipWith (liftA2 f) m n)

instance Contravariant m => Contravariant (MaybeT m) where
  contramap f = mapMaybeT (contramap (fmap f))

instance Eq1 m => Eq1 (MaybeT m) where
  liftEq same (MaybeT x) (MaybeT y) = liftEq (liftEq same) x y

instance Ord1 m => Ord1 (MaybeT m) where
  liftCompare order (MaybeT x) (MaybeT y) = liftCompare (liftCompare order) x y

instance Show1 m => Show1 (MaybeT m) where
  liftShowsPrec one many precedence (MaybeT x) = showsUnaryWith field "MaybeT" precedence x
    where field = liftShowsPrec (liftShowsPrec one many) (liftShowList one many)

instance Read1 m => Read1 (MaybeT m) where
  liftReadsPrec one many = readsData (readsUnaryWith field "MaybeT" MaybeT)
    where field = liftReadsPrec (liftReadsPrec one many) (liftReadList one many)

instance (Eq1 m, Eq a) => Eq (MaybeT m a) where (==) = eq1
instance (Ord1 m, Ord a) => Ord (MaybeT m a) where compare = compare1
instance (Show1 m, Show a) => Show (MaybeT m a) where showsPrec = showsPrec1
instance (Read1 m, Read a) => Read (MaybeT m a) where readsPrec = readsPrec1
