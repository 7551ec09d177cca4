-- | Types with an associative operation, and wrappers that choose one.
module Data.Semigroup
  ( Semigroup (..), stimesMonoid, stimesIdempotent, stimesIdempotentMonoid, mtimesDefault
  , Min (..), Max (..), First (..), Last (..), WrappedMonoid (..), Option (..), option
  , Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..)
  , diff, cycle1, Arg (..), ArgMin, ArgMax
  ) where

import Control.Applicative (Alternative)
import Control.Monad (MonadPlus)
import Control.Monad.Fix
import Data.Bifoldable (Bifoldable (..))
import Data.Bifunctor (Bifunctor (..))
import Data.Bitraversable (Bitraversable (..))
import Data.Monoid (All (..), Any (..), Dual (..), Endo (..), Product (..), Sum (..))
import GHC.Monoid (Semigroup (..), stimesIdempotent, stimesIdempotentMonoid, stimesMonoid)

mtimesDefault :: (Integral b, Monoid a) => b -> a -> a
mtimesDefault n x = if n == 0 then mempty else unwrapMonoid (stimes n (WrapMonoid x))

diff :: Semigroup m => m -> Endo m
diff x = Endo (x <>)

cycle1 :: Semigroup m => m -> m
cycle1 x = let xs = x <> xs in xs

newtype Min a = Min {getMin :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Enum, Num, Functor, Foldable, Traversable)

instance Ord a => Semigroup (Min a) where
  Min x <> Min y = Min (min x y)
  stimes = stimesIdempotent

instance (Ord a, Bounded a) => Monoid (Min a) where
  mempty = maxBound

instance Applicative Min where
  pure = Min
  Min f <*> Min x = Min (f x)

instance Monad Min where
  Min x >>= f = f x

newtype Max a = Max {getMax :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Enum, Num, Functor, Foldable, Traversable)

instance Ord a => Semigroup (Max a) where
  Max x <> Max y = Max (max x y)
  stimes = stimesIdempotent

instance (Ord a, Bounded a) => Monoid (Max a) where
  mempty = minBound

instance Applicative Max where
  pure = Max
  Max f <*> Max x = Max (f x)

instance Monad Max where
  Max x >>= f = f x

newtype First a = First {getFirst :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Enum, Functor, Foldable, Traversable)

instance Semigroup (First a) where
  x <> _ = x
  stimes = stimesIdempotent

instance Applicative First where
  pure = First
  First f <*> First x = First (f x)

instance Monad First where
  First x >>= f = f x

newtype Last a = Last {getLast :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Enum, Functor, Foldable, Traversable)

instance Semigroup (Last a) where
  _ <> y = y
  stimes = stimesIdempotent

instance Applicative Last where
  pure = Last
  Last f <*> Last x = Last (f x)

instance Monad Last where
  Last x >>= f = f x

newtype WrappedMonoid m = WrapMonoid {unwrapMonoid :: m}
  deriving (Eq, Ord, Show, Read, Bounded, Enum)

instance Monoid m => Semigroup (WrappedMonoid m) where
  WrapMonoid x <> WrapMonoid y = WrapMonoid (mappend x y)

instance Monoid m => Monoid (WrappedMonoid m) where
  mempty = WrapMonoid mempty

-- | A value that is compared by its first field alone. A tie goes to the left operand.
data Arg a b = Arg a b
  deriving (Show, Read, Functor, Foldable, Traversable)

type ArgMin a b = Min (Arg a b)

type ArgMax a b = Max (Arg a b)

instance Eq a => Eq (Arg a b) where
  Arg a _ == Arg b _ = a == b

instance Ord a => Ord (Arg a b) where
  compare (Arg a _) (Arg b _) = compare a b
  min x y = if x <= y then x else y
  max x y = if x >= y then x else y

instance Bifunctor Arg where
  bimap f g (Arg a b) = Arg (f a) (g b)

instance Bifoldable Arg where
  bifoldMap f g (Arg a b) = f a <> g b

instance Bitraversable Arg where
  bitraverse f g (Arg a b) = Arg <$> f a <*> g b

newtype Option a = Option {getOption :: Maybe a}
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Applicative, Monad, Alternative, MonadPlus, MonadFix
           , Foldable, Traversable)

option :: b -> (a -> b) -> Option a -> b
option absent present = maybe absent present . getOption

instance MonadFix Min where mfix body = fix (body . getMin)
instance MonadFix Max where mfix body = fix (body . getMax)
instance MonadFix First where mfix body = fix (body . getFirst)
instance MonadFix Last where mfix body = fix (body . getLast)
