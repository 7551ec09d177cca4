{-# LANGUAGE DeriveTraversable, FlexibleContexts, GeneralizedNewtypeDeriving, StandaloneDeriving #-}
{-# LANGUAGE UndecidableInstances #-}

-- | The transformer that adds nothing.
module Control.Monad.Trans.Identity where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class

newtype IdentityT m a = IdentityT { runIdentityT :: m a }
  deriving (Functor, Foldable, Traversable, Applicative, Monad, MonadFail, Alternative, MonadPlus, MonadFix, MonadIO)

deriving instance Eq (m a) => Eq (IdentityT m a)

deriving instance Ord (m a) => Ord (IdentityT m a)

instance Show (m a) => Show (IdentityT m a) where
  showsPrec precedence (IdentityT m) = showParen (precedence > 10) (showString "IdentityT " . showsPrec 11 m)

instance MonadTrans IdentityT where
  lift = IdentityT

mapIdentityT :: (m a -> n b) -> IdentityT m a -> IdentityT n b
mapIdentityT f (IdentityT m) = IdentityT (f m)

liftCallCC :: CallCC m a b -> CallCC (IdentityT m) a b
liftCallCC capture body = IdentityT $ capture $ \escape -> runIdentityT (body (IdentityT . escape))

liftCatch :: Catch e m a -> Catch e (IdentityT m) a
liftCatch recover (IdentityT m) handler = IdentityT (recover m (runIdentityT . handler))
