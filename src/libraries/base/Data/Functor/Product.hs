-- | Two functors side by side.
module Data.Functor.Product (Product (..)) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes

data Product f g a = Pair (f a) (g a)
  deriving (Functor, Foldable, Traversable)

instance (Applicative f, Applicative g) => Applicative (Product f g) where
  pure x = Pair (pure x) (pure x)
  Pair f g <*> Pair a b = Pair (f <*> a) (g <*> b)

instance (Monad f, Monad g) => Monad (Product f g) where
  Pair a b >>= next =
    Pair (a >>= \x -> case next x of Pair left _ -> left) (b >>= \x -> case next x of Pair _ right -> right)

instance (Alternative f, Alternative g) => Alternative (Product f g) where
  empty = Pair empty empty
  Pair a b <|> Pair c d = Pair (a <|> c) (b <|> d)

instance (MonadPlus f, MonadPlus g) => MonadPlus (Product f g)

instance (MonadFix f, MonadFix g) => MonadFix (Product f g) where
  mfix f = Pair (mfix (\x -> case f x of Pair left _ -> left)) (mfix (\x -> case f x of Pair _ right -> right))

instance (MonadZip f, MonadZip g) => MonadZip (Product f g) where
  mzipWith f (Pair a b) (Pair c d) = Pair (mzipWith f a c) (mzipWith f b d)

instance (Eq1 f, Eq1 g) => Eq1 (Product f g) where
  liftEq same (Pair a b) (Pair c d) = liftEq same a c && liftEq same b d

instance (Ord1 f, Ord1 g) => Ord1 (Product f g) where
  liftCompare order (Pair a b) (Pair c d) = liftCompare order a c <> liftCompare order b d

instance (Show1 f, Show1 g) => Show1 (Product f g) where
  liftShowsPrec one many precedence (Pair a b) =
    showsBinaryWith (liftShowsPrec one many) (liftShowsPrec one many) "Pair" precedence a b

instance (Read1 f, Read1 g) => Read1 (Product f g) where
  liftReadPrec one many = readData (readBinaryWith (liftReadPrec one many) (liftReadPrec one many) "Pair" Pair)

instance (Eq1 f, Eq1 g, Eq a) => Eq (Product f g a) where (==) = eq1
instance (Ord1 f, Ord1 g, Ord a) => Ord (Product f g a) where compare = compare1
instance (Show1 f, Show1 g, Show a) => Show (Product f g a) where showsPrec = showsPrec1
instance (Read1 f, Read1 g, Read a) => Read (Product f g a) where readsPrec = readsPrec1
