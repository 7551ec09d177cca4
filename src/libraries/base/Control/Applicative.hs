-- | Functors with application.
module Control.Applicative
  ( Applicative (..), Alternative (..), Const (..), WrappedMonad (..), WrappedArrow (..), ZipList (..)
  , (<$>), (<$), (<**>), liftA, liftA3, optional, asum
  ) where

import Control.Arrow
import Data.Foldable (asum)
import Data.Functor.Const
import GHC.Base (Alternative (..), Applicative (..), MonadPlus (..), ap, liftA, liftA3, liftM, (<**>))

optional :: Alternative f => f a -> f (Maybe a)
optional action = fmap Just action <|> pure Nothing

-- | Lists that combine position by position.
newtype ZipList a = ZipList {getZipList :: [a]}
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable)

instance Applicative ZipList where
  pure x = ZipList (repeat x)
  liftA2 f (ZipList xs) (ZipList ys) = ZipList (zipWith f xs ys)

instance Alternative ZipList where
  empty = ZipList []
  ZipList xs <|> ZipList ys = ZipList (xs ++ drop (length xs) ys)

newtype WrappedMonad m a = WrapMonad {unwrapMonad :: m a}

instance Monad m => Functor (WrappedMonad m) where
  fmap f (WrapMonad m) = WrapMonad (liftM f m)

instance Monad m => Applicative (WrappedMonad m) where
  pure x = WrapMonad (return x)
  WrapMonad f <*> WrapMonad m = WrapMonad (ap f m)

instance Monad m => Monad (WrappedMonad m) where
  WrapMonad m >>= f = WrapMonad (m >>= unwrapMonad . f)

instance MonadPlus m => Alternative (WrappedMonad m) where
  empty = WrapMonad mzero
  WrapMonad left <|> WrapMonad right = WrapMonad (mplus left right)

newtype WrappedArrow p a b = WrapArrow {unwrapArrow :: p a b}

instance Arrow p => Functor (WrappedArrow p a) where
  fmap f (WrapArrow p) = WrapArrow (p >>^ f)

instance Arrow p => Applicative (WrappedArrow p a) where
  pure = WrapArrow . arr . const
  liftA2 f (WrapArrow p) (WrapArrow q) = WrapArrow ((p &&& q) >>^ uncurry f)

instance ArrowPlus p => Alternative (WrappedArrow p a) where
  empty = WrapArrow zeroArrow
  WrapArrow p <|> WrapArrow q = WrapArrow (p <+> q)
