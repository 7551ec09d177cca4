-- The body of both variants. MATCH makes a pattern irrefutable in the lazy one.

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

newtype WriterT w m a = WriterT { runWriterT :: m (a, w) }

type Writer w = WriterT w Identity

instance Functor m => Functor (WriterT w m) where
  fmap f (WriterT m) = WriterT (fmap (\ MATCH(x, w) -> (f x, w)) m)
  {-# INLINE fmap #-}

instance Foldable m => Foldable (WriterT w m) where
  foldMap f (WriterT m) = foldMap (\ MATCH(x, _) -> f x) m

instance Traversable m => Traversable (WriterT w m) where
  traverse f (WriterT m) = WriterT <$> traverse (\(x, w) -> fmap (\y -> (y, w)) (f x)) m

instance (Monoid w, Applicative m) => Applicative (WriterT w m) where
  pure x = WriterT (pure (x, mempty))
  {-# INLINE pure #-}
  WriterT mf <*> WriterT mx = WriterT (liftA2 (\ MATCH(f, early) MATCH(x, late) -> (f x, mappend early late)) mf mx)
  {-# INLINE (<*>) #-}

instance (Monoid w, Monad m) => Monad (WriterT w m) where
  m >>= k = WriterT $
    runWriterT m >>= \ MATCH(x, early) -> runWriterT (k x) >>= \ MATCH(y, late) -> return (y, mappend early late)
  {-# INLINE (>>=) #-}
  m >> n = m >>= \_ -> n
  {-# INLINE (>>) #-}

instance (Monoid w, MonadFail m) => MonadFail (WriterT w m) where
  fail message = WriterT (fail message)

instance (Monoid w, Alternative m) => Alternative (WriterT w m) where
  empty = WriterT empty
  WriterT m <|> WriterT n = WriterT (m <|> n)

instance (Monoid w, MonadPlus m) => MonadPlus (WriterT w m) where
  mzero = WriterT mzero
  mplus (WriterT m) (WriterT n) = WriterT (mplus m n)

instance (Monoid w, MonadFix m) => MonadFix (WriterT w m) where
  mfix f = WriterT (mfix (runWriterT . f . fst))

instance Monoid w => MonadTrans (WriterT w) where
  lift action = WriterT (action >>= \x -> return (x, mempty))
  {-# INLINE lift #-}

instance (Monoid w, MonadIO m) => MonadIO (WriterT w m) where
  liftIO action = lift (liftIO action)
  {-# INLINE liftIO #-}

runWriter :: Writer w a -> (a, w)
runWriter m = runIdentity (runWriterT m)

execWriter :: Writer w a -> w
execWriter m = snd (runWriter m)

execWriterT :: Monad m => WriterT w m a -> m w
execWriterT m = runWriterT m >>= \ MATCH(_, w) -> return w

mapWriter :: ((a, v) -> (b, w)) -> Writer v a -> Writer w b
mapWriter f = mapWriterT (fmap f)

mapWriterT :: (m (a, v) -> n (b, w)) -> WriterT v m a -> WriterT w n b
mapWriterT f (WriterT m) = WriterT (f m)

writer :: Monad m => (a, w) -> WriterT w m a
writer result = WriterT (return result)
{-# INLINE writer #-}

tell :: Monad m => w -> WriterT w m ()
tell w = WriterT (return ((), w))
{-# INLINE tell #-}

listen :: Monad m => WriterT w m a -> WriterT w m (a, w)
listen = listens id

listens :: Monad m => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f (WriterT m) = WriterT (m >>= \ MATCH(x, w) -> return ((x, f w), w))

pass :: Monad m => WriterT w m (a, w -> w) -> WriterT w m a
pass (WriterT m) = WriterT (m >>= \ MATCH((x, f), w) -> return (x, f w))

censor :: Monad m => (w -> w) -> WriterT w m a -> WriterT w m a
censor f (WriterT m) = WriterT (m >>= \ MATCH(x, w) -> return (x, f w))

liftCallCC :: Monoid w => CallCC m (a, w) (b, w) -> CallCC (WriterT w m) a b
liftCallCC capture body = WriterT $ capture $ \escape -> runWriterT (body (\x -> WriterT (escape (x, mempty))))

liftCatch :: Catch e m (a, w) -> Catch e (WriterT w m) a
liftCatch recover (WriterT m) handler = WriterT (recover m (runWriterT . handler))

instance Contravariant m => Contravariant (WriterT w m) where
  contramap f = mapWriterT (contramap (\ MATCH(x, w) -> (f x, w)))

instance (Eq w, Eq1 m) => Eq1 (WriterT w m) where
  liftEq same (WriterT x) (WriterT y) = liftEq (liftEq2 same (==)) x y

instance (Ord w, Ord1 m) => Ord1 (WriterT w m) where
  liftCompare order (WriterT x) (WriterT y) = liftCompare (liftCompare2 order compare) x y

instance (Show w, Show1 m) => Show1 (WriterT w m) where
  liftShowsPrec one many precedence (WriterT x) = showsUnaryWith field "WriterT" precedence x
    where field = liftShowsPrec (liftShowsPrec2 one many showsPrec showList) (liftShowList2 one many showsPrec showList)

instance (Read w, Read1 m) => Read1 (WriterT w m) where
  liftReadsPrec one many = readsData (readsUnaryWith field "WriterT" WriterT)
    where field = liftReadsPrec (liftReadsPrec2 one many readsPrec readList) (liftReadList2 one many readsPrec readList)

instance (Eq w, Eq1 m, Eq a) => Eq (WriterT w m a) where (==) = eq1
instance (Ord w, Ord1 m, Ord a) => Ord (WriterT w m a) where compare = compare1
instance (Show w, Show1 m, Show a) => Show (WriterT w m a) where showsPrec = showsPrec1
instance (Read w, Read1 m, Read a) => Read (WriterT w m a) where readsPrec = readsPrec1

instance (Monoid w, MonadZip m) => MonadZip (WriterT w m) where
  mzipWith f left right = WriterT (mzipWith (\(a, v) (b, w) -> (f a b, v <> w)) (runWriterT left) (runWriterT right))
