-- | Folds over two kinds of element.
module Data.Bifoldable where

import Data.Functor.Const (Const (..))
import Data.Monoid (All (..), Any (..), Dual (..), Endo (..))

class Bifoldable p where
  bifold :: Monoid m => p m m -> m
  bifoldMap :: Monoid m => (a -> m) -> (b -> m) -> p a b -> m
  bifoldr :: (a -> c -> c) -> (b -> c -> c) -> c -> p a b -> c
  bifoldl :: (c -> a -> c) -> (c -> b -> c) -> c -> p a b -> c
  bifold = bifoldMap id id
  bifoldMap f g = bifoldr (mappend . f) (mappend . g) mempty
  bifoldr f g end p = appEndo (bifoldMap (Endo . f) (Endo . g) p) end
  bifoldl f g start p = appEndo (getDual (bifoldMap (Dual . Endo . flip f) (Dual . Endo . flip g) p)) start

instance Bifoldable (,) where bifoldMap f g ~(a, b) = f a <> g b
instance Bifoldable ((,,) x) where bifoldMap f g ~(_, a, b) = f a <> g b
instance Bifoldable Either where bifoldMap = either
instance Bifoldable Const where bifoldMap f _ = f . getConst

biList :: Bifoldable p => p a a -> [a]
biList = bifoldr (:) (:) []

bitraverse_ :: (Bifoldable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f ()
bitraverse_ f g = bifoldr ((*>) . f) ((*>) . g) (pure ())

bisum, biproduct :: (Bifoldable p, Num a) => p a a -> a
bisum = sum . biList
biproduct = product . biList

bimaximum, biminimum :: (Bifoldable p, Ord a) => p a a -> a
bimaximum = maximum . biList
biminimum = minimum . biList

biany, biall :: Bifoldable p => (a -> Bool) -> (b -> Bool) -> p a b -> Bool
biany f g = getAny . bifoldMap (Any . f) (Any . g)
biall f g = getAll . bifoldMap (All . f) (All . g)
