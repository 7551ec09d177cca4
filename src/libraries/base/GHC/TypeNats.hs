{-# LANGUAGE DataKinds, GADTs, MagicHash, NoStarIsType, PolyKinds, ScopedTypeVariables, TypeFamilies #-}

-- | Numbers in types. The type checker reduces the families and makes the instances of 'KnownNat'.
module GHC.TypeNats
  ( Nat, KnownNat, natVal, natVal', SomeNat (..), someNatVal, sameNat
  , type (<=), type (<=?), type (+), type (*), type (^), type (-), CmpNat, Div, Mod, Log2
  ) where

import Data.Proxy (Proxy (..))
import Data.Type.Equality ((:~:) (..))
import GHC.Dictionary (withMethod)
import GHC.Prim (unsafeCoerce#)
import GHC.Types (Nat)
import Numeric.Natural (Natural)

infix 4 <=, <=?
infixl 6 +, -
infixl 7 *, `Div`, `Mod`
infixr 8 ^

type family (a :: Nat) + (b :: Nat) :: Nat where {}
type family (a :: Nat) - (b :: Nat) :: Nat where {}
type family (a :: Nat) * (b :: Nat) :: Nat where {}
type family (a :: Nat) ^ (b :: Nat) :: Nat where {}
type family Div (a :: Nat) (b :: Nat) :: Nat where {}
type family Mod (a :: Nat) (b :: Nat) :: Nat where {}
type family Log2 (a :: Nat) :: Nat where {}
type family (a :: Nat) <=? (b :: Nat) :: Bool where {}
type family CmpNat (a :: Nat) (b :: Nat) :: Ordering where {}

type a <= b = (a <=? b) ~ 'True

class KnownNat (n :: Nat) where
  natural# :: Integer

natVal, natVal' :: forall n proxy. KnownNat n => proxy n -> Natural
natVal _ = fromInteger (natural# @n)
natVal' _ = fromInteger (natural# @n)

data SomeNat = forall n. KnownNat n => SomeNat (Proxy n)

instance Eq SomeNat where
  SomeNat a == SomeNat b = natVal a == natVal b

instance Ord SomeNat where
  compare (SomeNat a) (SomeNat b) = compare (natVal a) (natVal b)

instance Show SomeNat where
  showsPrec precedence (SomeNat a) = showsPrec precedence (natVal a)

instance Read SomeNat where
  readsPrec precedence text = [(someNatVal n, rest) | (n, rest) <- readsPrec precedence text]

someNatVal :: Natural -> SomeNat
someNatVal n = withMethod @(KnownNat 0) (toInteger n) (SomeNat (Proxy @0))

sameNat :: (KnownNat a, KnownNat b) => proxy1 a -> proxy2 b -> Maybe (a :~: b)
sameNat a b = if natVal a == natVal b then Just (unsafeCoerce# Refl) else Nothing
{-# NOINLINE sameNat #-} -- Code that relies on the equality must not be moved above the test.
