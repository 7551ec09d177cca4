-- | The tree behind Data.IntMap: its type, its folds, and the walks that the rest is built from.
module Data.IntMap.Internal.Tree
  ( IntMap (..), branch, link, lookup, put, edit, merge
  , empty, null, size, foldr, foldl, foldr', foldl'
  , foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey
  , elems, keys, assocs, toList, toAscList, toDescList
  ) where

import Control.Applicative (liftA2)
import Control.DeepSeq (NFData (..))
import Data.Containers.Internal.FromList
import Data.Containers.Internal.Span
import qualified Data.Foldable as Foldable
import Prelude hiding (foldl, foldr, lookup, null)

-- | See Note [Patricia trees]. 'Nil' is never a child, so equal maps have equal trees.
data IntMap a = Bin !Int !(IntMap a) !(IntMap a) | Tip !Int a | Nil
  deriving Eq

instance Ord a => Ord (IntMap a) where
  compare s t = compare (toAscList s) (toAscList t)

instance Show a => Show (IntMap a) where
  showsPrec precedence = showsFromList precedence . toAscList

instance Read a => Read (IntMap a) where
  readsPrec = readsFromList (Foldable.foldl' (\t (k, x) -> put k x t) Nil)

instance NFData a => NFData (IntMap a) where
  rnf = foldl' (\_ x -> rnf x) ()

instance Functor IntMap where
  fmap f (Bin middle l r) = Bin middle (fmap f l) (fmap f r)
  fmap f (Tip k x) = Tip k (f x)
  fmap _ Nil = Nil

instance Foldable.Foldable IntMap where
  foldr = foldr
  foldl = foldl
  foldr' = foldr'
  foldl' = foldl'
  foldMap f = foldMapWithKey (\_ x -> f x)
  toList = elems
  length = size
  null = null
  minimum Nil = error "Data.Foldable.minimum (for Data.IntMap): empty map"
  minimum t = minimum (elems t)
  maximum Nil = error "Data.Foldable.maximum (for Data.IntMap): empty map"
  maximum t = maximum (elems t)
  sum = foldl' (+) 0
  product = foldl' (*) 1

instance Traversable IntMap where
  traverse f (Bin middle l r) = liftA2 (Bin middle) (traverse f l) (traverse f r)
  traverse f (Tip k x) = Tip k <$> f x
  traverse _ Nil = pure Nil

-- | A branch whose halves may be empty.
branch :: Span -> IntMap a -> IntMap a -> IntMap a
branch !_ Nil !r = r
branch _ l Nil = l
branch middle l r = Bin middle l r

-- | Two trees over separate blocks, each given with a key from its block.
link :: Key -> IntMap a -> Key -> IntMap a -> IntMap a
link a s b t = if a < b then branch (spanOf a b) s t else branch (spanOf a b) t s

lookup :: Key -> IntMap a -> Maybe a
lookup !k (Bin middle l r) = if k < middle then lookup k l else lookup k r
lookup k (Tip kx x) | k == kx = Just x
lookup _ _ = Nothing

-- | Stores a value as it is.
put :: Key -> a -> IntMap a -> IntMap a
put !k x t = case t of
  Bin middle l r
    | outside k middle -> link k (Tip k x) middle t
    | k < middle -> Bin middle (put k x l) r
    | otherwise -> Bin middle l (put k x r)
  Tip ky _ | k /= ky -> link k (Tip k x) ky t
  _ -> Tip k x

-- | Replaces the leaf for a key, or the 'Nil' that stands for its absence, by another such.
edit :: (IntMap a -> IntMap a) -> Key -> IntMap a -> IntMap a
edit change !k = go
  where
    go t@(Bin middle l r)
      | outside k middle = link k (change Nil) middle t
      | k < middle = branch middle (go l) r
      | otherwise = branch middle l (go r)
    go t@(Tip kx _) | k /= kx = link k (change Nil) kx t
    go t = change t
{-# INLINE edit #-}

-- | Walks two trees together. The first function makes a leaf, or 'Nil', for a key that both
-- have; the others get the subtrees whose keys only one has, and must add no keys.
merge ::
  (Key -> a -> b -> IntMap c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) ->
  IntMap a -> IntMap b -> IntMap c
merge both first second = go
  where
    go Nil t = second t
    go s Nil = first s
    go s@(Bin p l r) t@(Bin q l' r') = case overlap p q of
      Same -> branch p (go l l') (go r r')
      SecondInLower -> branch p (go l t) (first r)
      SecondInUpper -> branch p (first l) (go r t)
      FirstInLower -> branch q (go s l') (second r')
      FirstInUpper -> branch q (second l') (go s r')
      Apart -> apart p s q t
    go s@(Bin p l r) t@(Tip k _)
      | outside k p = apart p s k t
      | k < p = branch p (go l t) (first r)
      | otherwise = branch p (first l) (go r t)
    go s@(Tip k _) t@(Bin q l r)
      | outside k q = apart k s q t
      | k < q = branch q (go s l) (second r)
      | otherwise = branch q (second l) (go s r)
    go s@(Tip kx x) t@(Tip ky y) = if kx == ky then both kx x y else apart kx s ky t
    apart p s q t = link p (first s) q (second t)

empty :: IntMap a
empty = Nil

null :: IntMap a -> Bool
null Nil = True
null _ = False

size :: IntMap a -> Int
size (Bin _ l r) = size l + size r
size (Tip _ _) = 1
size Nil = 0

foldr, foldr' :: (a -> b -> b) -> b -> IntMap a -> b
foldr f = foldrWithKey (\_ x z -> f x z)
foldr' f = foldrWithKey' (\_ x z -> f x z)

foldl, foldl' :: (b -> a -> b) -> b -> IntMap a -> b
foldl f = foldlWithKey (\z _ x -> f z x)
foldl' f = foldlWithKey' (\z _ x -> f z x)

foldrWithKey, foldrWithKey' :: (Key -> a -> b -> b) -> b -> IntMap a -> b
foldrWithKey f z (Bin _ l r) = foldrWithKey f (foldrWithKey f z r) l
foldrWithKey f z (Tip k x) = f k x z
foldrWithKey _ z Nil = z
foldrWithKey' f !z (Bin _ l r) = foldrWithKey' f (foldrWithKey' f z r) l
foldrWithKey' f !z (Tip k x) = f k x z
foldrWithKey' _ !z Nil = z

foldlWithKey, foldlWithKey' :: (b -> Key -> a -> b) -> b -> IntMap a -> b
foldlWithKey f z (Bin _ l r) = foldlWithKey f (foldlWithKey f z l) r
foldlWithKey f z (Tip k x) = f z k x
foldlWithKey _ z Nil = z
foldlWithKey' f !z (Bin _ l r) = foldlWithKey' f (foldlWithKey' f z l) r
foldlWithKey' f !z (Tip k x) = f z k x
foldlWithKey' _ !z Nil = z

foldMapWithKey :: Monoid m => (Key -> a -> m) -> IntMap a -> m
foldMapWithKey f (Bin _ l r) = foldMapWithKey f l <> foldMapWithKey f r
foldMapWithKey f (Tip k x) = f k x
foldMapWithKey _ Nil = mempty

elems :: IntMap a -> [a]
elems = foldrWithKey (\_ x rest -> x : rest) []

keys :: IntMap a -> [Key]
keys = foldrWithKey (\k _ rest -> k : rest) []

assocs, toList, toAscList, toDescList :: IntMap a -> [(Key, a)]
assocs = toAscList
toList = toAscList
toAscList = foldrWithKey (\k x rest -> (k, x) : rest) []
toDescList = foldlWithKey (\rest k x -> (k, x) : rest) []
