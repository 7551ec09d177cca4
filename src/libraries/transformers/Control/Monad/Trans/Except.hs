-- | Leaving early with a value that says why.
module Control.Monad.Trans.Except where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

newtype ExceptT e m a = ExceptT (m (Either e a))

type Except e = ExceptT e Identity

instance Functor m => Functor (ExceptT e m) where
  fmap f (ExceptT m) = ExceptT (fmap (fmap f) m)
  {-# INLINE fmap #-}

instance Foldable m => Foldable (ExceptT e m) where
  foldMap f (ExceptT m) = foldMap (foldMap f) m

instance Traversable m => Traversable (ExceptT e m) where
  traverse f (ExceptT m) = ExceptT <$> traverse (traverse f) m

instance Monad m => Applicative (ExceptT e m) where
  pure x = ExceptT (return (Right x))
  {-# INLINE pure #-}
  mf <*> mx = mf >>= \f -> mx >>= \x -> pure (f x)
  {-# INLINE (<*>) #-}
  m *> n = m >>= \_ -> n
  {-# INLINE (*>) #-}

instance Monad m => Monad (ExceptT e m) where
  ExceptT m >>= k = ExceptT $ m >>= \outcome -> case outcome of
    Left e -> return (Left e)
    Right x -> runExceptT (k x)
  {-# INLINE (>>=) #-}
  m >> n = m >>= \_ -> n
  {-# INLINE (>>) #-}

instance MonadFail m => MonadFail (ExceptT e m) where
  fail message = ExceptT (fail message)

-- | If every alternative fails, their reasons are joined.
instance (Monad m, Monoid e) => Alternative (ExceptT e m) where
  empty = throwE mempty
  m <|> n = m `catchE` \reason -> withExceptT (mappend reason) n

instance (Monad m, Monoid e) => MonadPlus (ExceptT e m)

instance MonadFix m => MonadFix (ExceptT e m) where
  mfix f = ExceptT (mfix (runExceptT . f . either failed id))
    where failed _ = errorWithoutStackTrace "mfix (ExceptT): the result was needed, but the computation failed"

instance MonadTrans (ExceptT e) where
  lift action = ExceptT (action >>= \x -> return (Right x))
  {-# INLINE lift #-}

instance MonadIO m => MonadIO (ExceptT e m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

runExceptT :: ExceptT e m a -> m (Either e a)
runExceptT (ExceptT m) = m

runExcept :: Except e a -> Either e a
runExcept (ExceptT m) = runIdentity m

except :: Monad m => Either e a -> ExceptT e m a
except outcome = ExceptT (return outcome)

mapExcept :: (Either d a -> Either e b) -> Except d a -> Except e b
mapExcept f = mapExceptT (fmap f)

mapExceptT :: (m (Either d a) -> n (Either e b)) -> ExceptT d m a -> ExceptT e n b
mapExceptT f (ExceptT m) = ExceptT (f m)

withExcept :: (d -> e) -> Except d a -> Except e a
withExcept = withExceptT

withExceptT :: Functor m => (d -> e) -> ExceptT d m a -> ExceptT e m a
withExceptT f = mapExceptT (fmap (either (Left . f) Right))

throwE :: Monad m => e -> ExceptT e m a
throwE e = except (Left e)

catchE :: Monad m => ExceptT d m a -> (d -> ExceptT e m a) -> ExceptT e m a
catchE (ExceptT m) handler = ExceptT (m >>= either (runExceptT . handler) (return . Right))

liftCallCC :: CallCC m (Either e a) (Either e b) -> CallCC (ExceptT e m) a b
liftCallCC capture body = ExceptT $ capture $ \escape -> runExceptT (body (ExceptT . escape . Right))

liftListen :: Monad m => Listen w m (Either e a) -> Listen w (ExceptT e m) a
liftListen overhear (ExceptT m) = ExceptT (overhear m >>= \(outcome, w) -> return (fmap (\x -> (x, w)) outcome))

liftPass :: Monad m => Pass w m (Either e a) -> Pass w (ExceptT e m) a
liftPass edit (ExceptT m) = ExceptT (edit (m >>= \outcome -> return (fmap fst outcome, either (const id) snd outcome)))

instance MonadZip m => MonadZip (ExceptT e m) where
  mzipWith f (ExceptT m) (ExceptT n) = ExceptT (mzipWith (liftA2 f) m n)

instance Contravariant m => Contravariant (ExceptT e m) where
  contramap f = mapExceptT (contramap (fmap f))

instance (Eq e, Eq1 m) => Eq1 (ExceptT e m) where
  liftEq same (ExceptT x) (ExceptT y) = liftEq (liftEq same) x y

instance (Ord e, Ord1 m) => Ord1 (ExceptT e m) where
  liftCompare order (ExceptT x) (ExceptT y) = liftCompare (liftCompare order) x y

instance (Show e, Show1 m) => Show1 (ExceptT e m) where
  liftShowsPrec one many precedence (ExceptT x) = showsUnaryWith field "ExceptT" precedence x
    where field = liftShowsPrec (liftShowsPrec one many) (liftShowList one many)

instance (Read e, Read1 m) => Read1 (ExceptT e m) where
  liftReadsPrec one many = readsData (readsUnaryWith field "ExceptT" ExceptT)
    where field = liftReadsPrec (liftReadsPrec one many) (liftReadList one many)

instance (Eq e, Eq1 m, Eq a) => Eq (ExceptT e m a) where (==) = eq1
instance (Ord e, Ord1 m, Ord a) => Ord (ExceptT e m a) where compare = compare1
instance (Show e, Show1 m, Show a) => Show (ExceptT e m a) where showsPrec = showsPrec1
instance (Read e, Read1 m, Read a) => Read (ExceptT e m a) where readsPrec = readsPrec1
