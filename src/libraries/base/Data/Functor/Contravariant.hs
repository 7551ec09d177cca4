-- | Things that consume values.
module Data.Functor.Contravariant where

import qualified Control.Category as Category
import Data.Function (on)
import Data.Functor.Compose (Compose (..))
import Data.Functor.Const (Const (..))
import Data.Functor.Product (Product (..))
import Data.Functor.Sum (Sum (..))
import Data.Monoid (Alt (..))
import Data.Proxy (Proxy (..))

infixl 4 >$, $<, >$<, >$$<

class Contravariant f where
  contramap :: (a -> b) -> f b -> f a
  (>$) :: b -> f b -> f a
  (>$) = contramap . const

(>$<) :: Contravariant f => (a -> b) -> f b -> f a
(>$<) = contramap

(>$$<) :: Contravariant f => f b -> (a -> b) -> f a
(>$$<) = flip contramap

($<) :: Contravariant f => f b -> b -> f a
($<) = flip (>$)

phantom :: (Functor f, Contravariant f) => f a -> f b
phantom x = () >$ fmap (const ()) x

newtype Predicate a = Predicate {getPredicate :: a -> Bool}
newtype Comparison a = Comparison {getComparison :: a -> a -> Ordering} deriving (Semigroup, Monoid)
newtype Equivalence a = Equivalence {getEquivalence :: a -> a -> Bool}
newtype Op r a = Op {getOp :: a -> r} deriving (Semigroup, Monoid)

instance Contravariant (Const r) where contramap _ = Const . getConst
instance Contravariant Predicate where contramap f (Predicate holds) = Predicate (holds . f)
instance Contravariant Comparison where contramap f (Comparison order) = Comparison (order `on` f)
instance Contravariant Equivalence where contramap f (Equivalence same) = Equivalence (same `on` f)
instance Contravariant (Op r) where contramap f (Op consume) = Op (consume . f)

instance Semigroup (Predicate a) where Predicate p <> Predicate q = Predicate (\x -> p x && q x)
instance Monoid (Predicate a) where mempty = Predicate (const True)
instance Semigroup (Equivalence a) where Equivalence p <> Equivalence q = Equivalence (\x y -> p x y && q x y)
instance Monoid (Equivalence a) where mempty = Equivalence (\_ _ -> True)

defaultComparison :: Ord a => Comparison a
defaultComparison = Comparison compare

defaultEquivalence :: Eq a => Equivalence a
defaultEquivalence = Equivalence (==)

comparisonEquivalence :: Comparison a -> Equivalence a
comparisonEquivalence (Comparison order) = Equivalence (\x y -> order x y == EQ)

instance Contravariant Proxy where contramap _ _ = Proxy
instance Contravariant f => Contravariant (Alt f) where contramap f = Alt . contramap f . getAlt

instance (Functor f, Contravariant g) => Contravariant (Compose f g) where
  contramap f = Compose . fmap (contramap f) . getCompose

instance (Contravariant f, Contravariant g) => Contravariant (Product f g) where
  contramap f (Pair a b) = Pair (contramap f a) (contramap f b)

instance (Contravariant f, Contravariant g) => Contravariant (Sum f g) where
  contramap f (InL x) = InL (contramap f x)
  contramap f (InR x) = InR (contramap f x)

instance Category.Category Op where
  id = Op id
  Op f . Op g = Op (g . f)
