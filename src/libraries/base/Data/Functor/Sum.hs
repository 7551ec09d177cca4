{-# LANGUAGE UndecidableInstances #-}
-- | One functor or another.
module Data.Functor.Sum (Sum (..)) where

data Sum f g a = InL (f a) | InR (g a)
  deriving (Functor, Foldable, Traversable)

deriving instance (Eq (f a), Eq (g a)) => Eq (Sum f g a)
deriving instance (Ord (f a), Ord (g a)) => Ord (Sum f g a)
deriving instance (Show (f a), Show (g a)) => Show (Sum f g a)
