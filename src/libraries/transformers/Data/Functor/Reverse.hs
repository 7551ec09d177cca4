-- | A container that is folded and traversed from its end.
module Data.Functor.Reverse (Reverse (..)) where

import Control.Applicative (Alternative)
import Control.Applicative.Backwards
import Control.Monad (MonadPlus)
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant)
import Data.Monoid (Dual (..))

newtype Reverse f a = Reverse {getReverse :: f a}
  deriving (Functor, Applicative, Alternative, Monad, MonadFail, MonadPlus, Contravariant)

instance Foldable f => Foldable (Reverse f) where
  foldMap f = getDual . foldMap (Dual . f) . getReverse
  foldr f end = foldl (flip f) end . getReverse
  foldl f start = foldr (flip f) start . getReverse

instance Traversable f => Traversable (Reverse f) where
  traverse f = fmap Reverse . forwards . traverse (Backwards . f) . getReverse

instance Eq1 f => Eq1 (Reverse f) where
  liftEq same (Reverse x) (Reverse y) = liftEq same x y

instance Ord1 f => Ord1 (Reverse f) where
  liftCompare order (Reverse x) (Reverse y) = liftCompare order x y

instance Show1 f => Show1 (Reverse f) where
  liftShowsPrec one many precedence (Reverse x) = showsUnaryWith field "Reverse" precedence x
    where field = liftShowsPrec one many

instance Read1 f => Read1 (Reverse f) where
  liftReadsPrec one many = readsData (readsUnaryWith field "Reverse" Reverse)
    where field = liftReadsPrec one many

instance (Eq1 f, Eq a) => Eq (Reverse f a) where (==) = eq1
instance (Ord1 f, Ord a) => Ord (Reverse f a) where compare = compare1
instance (Show1 f, Show a) => Show (Reverse f a) where showsPrec = showsPrec1
instance (Read1 f, Read a) => Read (Reverse f a) where readsPrec = readsPrec1
