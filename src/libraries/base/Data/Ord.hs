-- | Ordering.
module Data.Ord (Ord (..), Ordering (..), comparing, Down (..)) where

import Data.Bits (Bits, FiniteBits)
import GHC.Ix (Ix)
import GHC.Wrapper

comparing :: Ord a => (b -> a) -> b -> b -> Ordering
comparing key = \x y -> compare (key x) (key y)
{-# INLINE comparing #-}

-- | Reverses the order of a type.
newtype Down a = Down {getDown :: a}
  deriving (Eq, Num, Real, Fractional, Floating, RealFrac, RealFloat, Ix, Bits, FiniteBits, Semigroup, Monoid, Functor,
            Foldable, Traversable)

instance Ord a => Ord (Down a) where
  compare (Down x) (Down y) = compare y x
  Down x < Down y = y < x
  Down x <= Down y = y <= x
  Down x > Down y = y > x
  Down x >= Down y = y >= x

instance Bounded a => Bounded (Down a) where
  minBound = Down maxBound
  maxBound = Down minBound

instance Show a => Show (Down a) where
  showsPrec precedence (Down x) = showsUnary "Down" precedence x

instance Read a => Read (Down a) where
  readsPrec = readsUnary "Down" Down

instance Applicative Down where
  pure = Down
  Down f <*> Down x = Down (f x)

instance Monad Down where
  Down x >>= f = f x
