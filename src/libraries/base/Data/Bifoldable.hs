-- | Folds over two kinds of element.
module Data.Bifoldable
  ( Bifoldable (..), biList, bitraverse_, bimapM_, bisum, biproduct, bimaximum, biminimum, biany, biall, bifoldl'
  , bifoldr', bifoldlM, bifoldrM, bifoldl1, bifoldr1, bifor_, biforM_, bisequence_, bisequenceA_, biasum, bimsum, binull
  , bilength, bielem, binotElem, biconcat, biconcatMap, biand, bior, bimaximumBy, biminimumBy, bifind
  ) where

import Control.Applicative (Alternative)
import Data.Foldable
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
instance Bifoldable ((,,,) x y) where bifoldMap f g ~(_, _, a, b) = f a <> g b
instance Bifoldable ((,,,,) x y z) where bifoldMap f g ~(_, _, _, a, b) = f a <> g b
instance Bifoldable ((,,,,,) x y z w) where bifoldMap f g ~(_, _, _, _, a, b) = f a <> g b
instance Bifoldable ((,,,,,,) x y z w v) where bifoldMap f g ~(_, _, _, _, _, a, b) = f a <> g b
instance Bifoldable Either where bifoldMap = either
instance Bifoldable Const where bifoldMap f _ = f . getConst

biList :: Bifoldable p => p a a -> [a]
biList = bifoldr (:) (:) []

bitraverse_, bimapM_ :: (Bifoldable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f ()
bitraverse_ f g = bifoldr ((*>) . f) ((*>) . g) (pure ())
bimapM_ = bitraverse_

bisum, biproduct :: (Bifoldable p, Num a) => p a a -> a
bisum = sum . biList
biproduct = product . biList

bimaximum, biminimum :: (Bifoldable p, Ord a) => p a a -> a
bimaximum = maximum . biList
biminimum = minimum . biList

biany, biall :: Bifoldable p => (a -> Bool) -> (b -> Bool) -> p a b -> Bool
biany f g = getAny . bifoldMap (Any . f) (Any . g)
biall f g = getAll . bifoldMap (All . f) (All . g)

biEithers :: Bifoldable p => p a b -> [Either a b]
biEithers = bifoldr ((:) . Left) ((:) . Right) []

bifoldl' :: Bifoldable p => (c -> a -> c) -> (c -> b -> c) -> c -> p a b -> c
bifoldl' f g start = foldl' (\total -> either (f total) (g total)) start . biEithers

bifoldr' :: Bifoldable p => (a -> c -> c) -> (b -> c -> c) -> c -> p a b -> c
bifoldr' f g end = foldr' (either f g) end . biEithers

bifoldlM :: (Bifoldable p, Monad m) => (c -> a -> m c) -> (c -> b -> m c) -> c -> p a b -> m c
bifoldlM f g start = foldlM (\total -> either (f total) (g total)) start . biEithers

bifoldrM :: (Bifoldable p, Monad m) => (a -> c -> m c) -> (b -> c -> m c) -> c -> p a b -> m c
bifoldrM f g end = foldrM (either f g) end . biEithers

bifoldl1, bifoldr1 :: Bifoldable p => (a -> a -> a) -> p a a -> a
bifoldl1 f = foldl1 f . biList
bifoldr1 f = foldr1 f . biList

bifor_, biforM_ :: (Bifoldable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f ()
bifor_ p f g = bitraverse_ f g p
biforM_ = bifor_

bisequence_, bisequenceA_ :: (Bifoldable p, Applicative f) => p (f a) (f b) -> f ()
bisequence_ = bitraverse_ id id
bisequenceA_ = bisequence_

biasum, bimsum :: (Bifoldable p, Alternative f) => p (f a) (f a) -> f a
biasum = asum . biList
bimsum = biasum

binull :: Bifoldable p => p a b -> Bool
binull = null . biEithers

bilength :: Bifoldable p => p a b -> Int
bilength = length . biEithers

bielem, binotElem :: (Bifoldable p, Eq a) => a -> p a a -> Bool
bielem x = elem x . biList
binotElem x = notElem x . biList

biconcat :: Bifoldable p => p [a] [a] -> [a]
biconcat = bifold

biconcatMap :: Bifoldable p => (a -> [c]) -> (b -> [c]) -> p a b -> [c]
biconcatMap = bifoldMap

biand, bior :: Bifoldable p => p Bool Bool -> Bool
biand = and . biList
bior = or . biList

bimaximumBy, biminimumBy :: Bifoldable p => (a -> a -> Ordering) -> p a a -> a
bimaximumBy order = maximumBy order . biList
biminimumBy order = minimumBy order . biList

bifind :: Bifoldable p => (a -> Bool) -> p a a -> Maybe a
bifind wanted = find wanted . biList
