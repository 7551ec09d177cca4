{-# LANGUAGE UndecidableInstances #-}
-- | Two functors side by side.
module Data.Functor.Product (Product (..)) where

data Product f g a = Pair (f a) (g a)
  deriving (Functor, Foldable, Traversable)

deriving instance (Eq (f a), Eq (g a)) => Eq (Product f g a)
deriving instance (Ord (f a), Ord (g a)) => Ord (Product f g a)
deriving instance (Show (f a), Show (g a)) => Show (Product f g a)

instance (Applicative f, Applicative g) => Applicative (Product f g) where
  pure x = Pair (pure x) (pure x)
  Pair f g <*> Pair a b = Pair (f <*> a) (g <*> b)

instance (Monad f, Monad g) => Monad (Product f g) where
  Pair a b >>= next =
    Pair (a >>= \x -> case next x of Pair left _ -> left) (b >>= \x -> case next x of Pair _ right -> right)
