{-# LANGUAGE DataKinds, GADTs, PolyKinds, TypeFamilies, UndecidableInstances #-}

-- | Evidence that two types are the same.
module Data.Type.Equality
  ( (:~:) (..), type (~~), (:~~:) (..), sym, trans, castWith, gcastWith, apply, inner, outer, TestEquality (..), type (==)
  ) where

import Data.Kind (Constraint, Type)
import Data.Type.Bool (type (&&))

infix 4 :~:, :~~:, ~~, ==

data a :~: b where
  Refl :: a :~: a

-- | Like '~', for types whose kinds may differ.
type (~~) :: k1 -> k2 -> Constraint
class a ~ b => a ~~ b

instance a ~ b => a ~~ b

type (:~~:) :: k1 -> k2 -> Type
data a :~~: b where
  HRefl :: a :~~: a

deriving instance Eq (a :~: b)
deriving instance Ord (a :~: b)
deriving instance Show (a :~: b)
deriving instance a ~ b => Read (a :~: b)
deriving instance a ~ b => Bounded (a :~: b)
deriving instance Eq (a :~~: b)
deriving instance Ord (a :~~: b)
deriving instance Show (a :~~: b)

sym :: (a :~: b) -> (b :~: a)
sym Refl = Refl

trans :: (a :~: b) -> (b :~: c) -> (a :~: c)
trans Refl Refl = Refl

castWith :: (a :~: b) -> a -> b
castWith Refl x = x

gcastWith :: (a :~: b) -> (a ~ b => r) -> r
gcastWith Refl x = x

apply :: (f :~: g) -> (a :~: b) -> (f a :~: g b)
apply Refl Refl = Refl

inner :: (f a :~: g b) -> (a :~: b)
inner Refl = Refl

outer :: (f a :~: g b) -> (f :~: g)
outer Refl = Refl

class TestEquality f where
  testEquality :: f a -> f b -> Maybe (a :~: b)

instance TestEquality ((:~:) a) where
  testEquality Refl Refl = Just Refl

instance TestEquality ((:~~:) a) where
  testEquality HRefl HRefl = Just Refl

type family (a :: k) == (b :: k) :: Bool where
  f a == g b = f == g && a == b
  a == a = 'True
  _ == _ = 'False
