{-# LANGUAGE GADTs, PolyKinds #-}

-- | Evidence that two types are the same.
module Data.Type.Equality ((:~:) (..), sym, trans, castWith, TestEquality (..)) where

infix 4 :~:

data a :~: b where
  Refl :: a :~: a

instance Eq (a :~: b) where
  Refl == Refl = True

instance Ord (a :~: b) where
  compare Refl Refl = EQ

instance Show (a :~: b) where
  show Refl = "Refl"

sym :: (a :~: b) -> (b :~: a)
sym Refl = Refl

trans :: (a :~: b) -> (b :~: c) -> (a :~: c)
trans Refl Refl = Refl

castWith :: (a :~: b) -> a -> b
castWith Refl x = x

class TestEquality f where
  testEquality :: f a -> f b -> Maybe (a :~: b)
