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
import GHC.Generics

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

instance Contravariant V1 where contramap _ x = case x of {}
instance Contravariant U1 where contramap _ _ = U1
instance Contravariant (K1 i c) where contramap _ = K1 . unK1
instance Contravariant f => Contravariant (Rec1 f) where contramap f = Rec1 . contramap f . unRec1
instance Contravariant f => Contravariant (M1 i c f) where contramap f = M1 . contramap f . unM1
instance (Functor f, Contravariant g) => Contravariant (f :.: g) where contramap f = Comp1 . fmap (contramap f) . unComp1

instance (Contravariant f, Contravariant g) => Contravariant (f :*: g) where
  contramap f (a :*: b) = contramap f a :*: contramap f b

instance (Contravariant f, Contravariant g) => Contravariant (f :+: g) where
  contramap f (L1 x) = L1 (contramap f x)
  contramap f (R1 x) = R1 (contramap f x)
