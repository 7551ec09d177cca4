{-# LANGUAGE PolyKinds #-}

-- | The functor that ignores its argument.
module Data.Functor.Const (Const (..)) where

import Data.Bits (Bits, FiniteBits)
import Data.String (IsString)
import GHC.Base (liftA2)
import GHC.Ix (Ix)
import GHC.Wrapper

newtype Const a b = Const {getConst :: a}
  deriving (Eq, Ord, Bounded, Enum, Ix, Num, Real, Integral, Fractional, Semigroup, Monoid, IsString
           , Bits, FiniteBits, Floating, RealFrac, RealFloat)

instance Show a => Show (Const a b) where
  showsPrec precedence (Const x) = showsUnary "Const" precedence x

instance Read a => Read (Const a b) where
  readsPrec = readsUnary "Const" Const

instance Functor (Const a) where
  fmap _ (Const x) = Const x

instance Foldable (Const a) where
  foldr _ end _ = end

instance Traversable (Const a) where
  traverse _ (Const x) = pure (Const x)

instance Monoid a => Applicative (Const a) where
  pure _ = Const mempty
  Const x <*> Const y = Const (mappend x y)
  liftA2 _ (Const x) (Const y) = Const (mappend x y)
