-- | A list of results in a monad, as older packages use it. It is lawful only if the order of effects does not matter.
module Control.Monad.Trans.List where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

newtype ListT m a = ListT {runListT :: m [a]}
  deriving (Functor, Foldable, Traversable)

instance Applicative m => Applicative (ListT m) where
  pure x = ListT (pure [x])
  ListT f <*> ListT x = ListT (liftA2 (<*>) f x)

instance Applicative m => Alternative (ListT m) where
  empty = ListT (pure [])
  ListT m <|> ListT n = ListT (liftA2 (++) m n)

instance Monad m => Monad (ListT m) where
  ListT m >>= k = ListT (m >>= fmap concat . mapM (runListT . k))

instance Monad m => MonadFail (ListT m) where fail _ = empty
instance Monad m => MonadPlus (ListT m)
instance MonadTrans ListT where lift = ListT . fmap pure
instance MonadIO m => MonadIO (ListT m) where liftIO = lift . liftIO
instance Contravariant m => Contravariant (ListT m) where contramap f = mapListT (contramap (map f))

mapListT :: (m [a] -> n [b]) -> ListT m a -> ListT n b
mapListT f = ListT . f . runListT

liftCallCC :: CallCC m [a] [b] -> CallCC (ListT m) a b
liftCallCC capture body = ListT $ capture $ \escape -> runListT (body (ListT . escape . pure))

liftCatch :: Catch e m [a] -> Catch e (ListT m) a
liftCatch recover (ListT m) handler = ListT (recover m (runListT . handler))

instance Eq1 m => Eq1 (ListT m) where
  liftEq same (ListT x) (ListT y) = liftEq (liftEq same) x y

instance Ord1 m => Ord1 (ListT m) where
  liftCompare order (ListT x) (ListT y) = liftCompare (liftCompare order) x y

instance Show1 m => Show1 (ListT m) where
  liftShowsPrec one many precedence (ListT x) = showsUnaryWith field "ListT" precedence x
    where field = liftShowsPrec (liftShowsPrec one many) (liftShowList one many)

instance Read1 m => Read1 (ListT m) where
  liftReadsPrec one many = readsData (readsUnaryWith field "ListT" ListT)
    where field = liftReadsPrec (liftReadsPrec one many) (liftReadList one many)

instance (Eq1 m, Eq a) => Eq (ListT m a) where (==) = eq1
instance (Ord1 m, Ord a) => Ord (ListT m a) where compare = compare1
instance (Show1 m, Show a) => Show (ListT m a) where showsPrec = showsPrec1
instance (Read1 m, Read a) => Read (ListT m a) where readsPrec = readsPrec1
