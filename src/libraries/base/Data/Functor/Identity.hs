-- | The functor that adds nothing.
module Data.Functor.Identity (Identity (..)) where

import Data.Bits (Bits, FiniteBits)
import Data.String (IsString)
import GHC.Base (liftA2)
import GHC.Ix (Ix)
import GHC.Wrapper

newtype Identity a = Identity {runIdentity :: a}
  deriving (Eq, Ord, Bounded, Enum, Ix, Num, Real, Integral, Fractional, Semigroup, Monoid, Foldable, Traversable
           , IsString, Bits, FiniteBits, Floating, RealFrac, RealFloat)

instance Show a => Show (Identity a) where
  showsPrec precedence (Identity x) = showsUnary "Identity" precedence x

instance Read a => Read (Identity a) where
  readsPrec = readsUnary "Identity" Identity

instance Functor Identity where
  fmap f (Identity x) = Identity (f x)

instance Applicative Identity where
  pure = Identity
  Identity f <*> Identity x = Identity (f x)
  liftA2 f (Identity x) (Identity y) = Identity (f x y)
  _ *> next = next

instance Monad Identity where
  Identity x >>= f = f x
