-- | The functor that ignores its argument, under its older name.
module Data.Functor.Constant (Constant (..)) where

import Data.Bifoldable (Bifoldable (..))
import Data.Bifunctor (Bifunctor (..))
import Data.Bitraversable (Bitraversable (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

newtype Constant a b = Constant {getConstant :: a}
  deriving (Eq, Ord, Semigroup, Monoid, Functor, Foldable, Traversable)

instance Monoid a => Applicative (Constant a) where
  pure _ = Constant mempty
  Constant x <*> Constant y = Constant (x <> y)

instance Contravariant (Constant a) where contramap _ = Constant . getConstant
instance Bifunctor Constant where bimap f _ = Constant . f . getConstant
instance Bifoldable Constant where bifoldMap f _ = f . getConstant
instance Bitraversable Constant where bitraverse f _ = fmap Constant . f . getConstant

instance Show a => Show (Constant a b) where showsPrec precedence = showsUnary "Constant" precedence . getConstant
instance Read a => Read (Constant a b) where readsPrec = readsData (readsUnary "Constant" Constant)

instance Eq2 Constant where liftEq2 same _ (Constant x) (Constant y) = same x y
instance Ord2 Constant where liftCompare2 order _ (Constant x) (Constant y) = order x y
instance Show2 Constant where liftShowsPrec2 one _ _ _ level = showsUnaryWith one "Constant" level . getConstant
instance Read2 Constant where liftReadsPrec2 one _ _ _ = readsData (readsUnaryWith one "Constant" Constant)

instance Eq a => Eq1 (Constant a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 (Constant a) where liftCompare = liftCompare2 compare
instance Show a => Show1 (Constant a) where liftShowsPrec _ _ = showsPrec
instance Read a => Read1 (Constant a) where liftReadsPrec _ _ = readsPrec
