-- | The transformer that adds nothing.
module Control.Monad.Trans.Identity where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

newtype IdentityT m a = IdentityT { runIdentityT :: m a }
  deriving (Functor, Foldable, Traversable, Applicative, Monad, MonadFail, Alternative, MonadPlus, MonadFix, MonadIO
           , MonadZip, Contravariant)

instance MonadTrans IdentityT where
  lift = IdentityT

mapIdentityT :: (m a -> n b) -> IdentityT m a -> IdentityT n b
mapIdentityT f (IdentityT m) = IdentityT (f m)

liftCallCC :: CallCC m a b -> CallCC (IdentityT m) a b
liftCallCC capture body = IdentityT $ capture $ \escape -> runIdentityT (body (IdentityT . escape))

liftCatch :: Catch e m a -> Catch e (IdentityT m) a
liftCatch recover (IdentityT m) handler = IdentityT (recover m (runIdentityT . handler))

instance Eq1 m => Eq1 (IdentityT m) where
  liftEq same (IdentityT x) (IdentityT y) = liftEq same x y

instance Ord1 m => Ord1 (IdentityT m) where
  liftCompare order (IdentityT x) (IdentityT y) = liftCompare order x y

instance Show1 m => Show1 (IdentityT m) where
  liftShowsPrec one many precedence (IdentityT x) = showsUnaryWith field "IdentityT" precedence x
    where field = liftShowsPrec one many

instance Read1 m => Read1 (IdentityT m) where
  liftReadsPrec one many = readsData (readsUnaryWith field "IdentityT" IdentityT)
    where field = liftReadsPrec one many

instance (Eq1 m, Eq a) => Eq (IdentityT m a) where (==) = eq1
instance (Ord1 m, Ord a) => Ord (IdentityT m a) where compare = compare1
instance (Show1 m, Show a) => Show (IdentityT m a) where showsPrec = showsPrec1
instance (Read1 m, Read a) => Read (IdentityT m a) where readsPrec = readsPrec1
