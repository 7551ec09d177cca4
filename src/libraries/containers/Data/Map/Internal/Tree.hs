{-# LANGUAGE RoleAnnotations #-}
-- | The tree behind Data.Map: its type, its folds, and how it is kept in balance.
module Data.Map.Internal.Tree
  ( Map (..), empty, null, size
  , leaf, node, balance, balanceLeft, balanceRight, link, linkMaybe, append, glue, fromSorted
  , lookupMin, lookupMax, deleteMin, deleteMax
  , foldr, foldl, foldr', foldl', foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey'
  , foldMapWithKey, elems, keys, assocs, toList, toAscList, toDescList
  ) where

import Control.Applicative (liftA3)
import Control.DeepSeq (NFData (..))
import Data.Containers.Internal.FromList
import Data.Containers.Internal.Weight
import qualified Data.Foldable as Foldable
import Prelude hiding (foldl, foldr, null)

-- | A search tree whose nodes record their size. See Note [Weight balance].
data Map k a = Bin !Int !k a !(Map k a) !(Map k a) | Tip

type role Map nominal representational

instance (Eq k, Eq a) => Eq (Map k a) where
  s == t = size s == size t && toAscList s == toAscList t

instance (Ord k, Ord a) => Ord (Map k a) where
  compare s t = compare (toAscList s) (toAscList t)

instance (Show k, Show a) => Show (Map k a) where
  showsPrec precedence = showsFromList precedence . toAscList

instance (NFData k, NFData a) => NFData (Map k a) where
  rnf = foldlWithKey' (\_ k x -> rnf k `seq` rnf x) ()

instance Functor (Map k) where
  fmap _ Tip = Tip
  fmap f (Bin n k x l r) = Bin n k (f x) (fmap f l) (fmap f r)
  _ <$ Tip = Tip
  x <$ Bin n k _ l r = Bin n k x (x <$ l) (x <$ r)

instance Foldable.Foldable (Map k) where
  foldr = foldr
  foldl = foldl
  foldr' = foldr'
  foldl' = foldl'
  foldMap f = foldMapWithKey (\_ x -> f x)
  toList = elems
  length = size
  null = null
  minimum Tip = error "Data.Foldable.minimum (for Data.Map): empty map"
  minimum (Bin _ _ x l r) = foldl' min (foldl' min x l) r
  maximum Tip = error "Data.Foldable.maximum (for Data.Map): empty map"
  maximum (Bin _ _ x l r) = foldl' max (foldl' max x l) r
  sum = foldl' (+) 0
  product = foldl' (*) 1

instance Traversable (Map k) where
  traverse f = go
    where
      go Tip = pure Tip
      go (Bin 1 k x _ _) = leaf k <$> f x
      go (Bin n k x l r) = liftA3 (\l' y r' -> Bin n k y l' r') (go l) (f x) (go r)

empty :: Map k a
empty = Tip

null :: Map k a -> Bool
null Tip = True
null _ = False

size :: Map k a -> Int
size Tip = 0
size (Bin n _ _ _ _) = n
{-# INLINE size #-}

leaf :: k -> a -> Map k a
leaf k x = Bin 1 k x Tip Tip
{-# INLINE leaf #-}

-- | A node over subtrees that are already in balance with each other.
node :: k -> a -> Map k a -> Map k a -> Map k a
node k x l r = Bin (size l + size r + 1) k x l r
{-# INLINE node #-}

-- | A node of which either subtree, only the left, or only the right may be one step too large.
balance, balanceLeft, balanceRight :: k -> a -> Map k a -> Map k a -> Map k a
balance k x l r = if size l > size r then balanceLeft k x l r else balanceRight k x l r
balanceLeft !k x !l !r
  | sizeL `outweighs` sizeR = rotateRight k x l r
  | otherwise = Bin (sizeL + sizeR + 1) k x l r
  where
    !sizeL = size l
    !sizeR = size r
balanceRight !k x !l !r
  | sizeR `outweighs` sizeL = rotateLeft k x l r
  | otherwise = Bin (sizeL + sizeR + 1) k x l r
  where
    !sizeL = size l
    !sizeR = size r

rotateRight, rotateLeft :: k -> a -> Map k a -> Map k a -> Map k a
rotateRight k x (Bin _ ky y outer inner) r = case inner of
  Bin n kz z a b
    | needsDoubleRotation n (size outer) -> node kz z (node ky y outer a) (node k x b r)
  _ -> node ky y outer (node k x inner r)
rotateRight k x Tip r = node k x Tip r
rotateLeft k x l (Bin _ ky y inner outer) = case inner of
  Bin n kz z a b
    | needsDoubleRotation n (size outer) -> node kz z (node k x l a) (node ky y b outer)
  _ -> node ky y (node k x l inner) outer
rotateLeft k x l Tip = node k x l Tip

-- | An entry between two trees of any sizes.
link :: k -> a -> Map k a -> Map k a -> Map k a
link !k x !l !r
  | Bin n ky y a b <- r, n `outweighs` size l = balanceLeft ky y (link k x l a) b
  | Bin n ky y a b <- l, n `outweighs` size r = balanceRight ky y a (link k x b r)
  | otherwise = node k x l r

linkMaybe :: k -> Maybe a -> Map k a -> Map k a -> Map k a
linkMaybe k (Just x) !l !r = link k x l r
linkMaybe _ Nothing l r = append l r

-- | Two trees of any sizes, one wholly before the other.
append :: Map k a -> Map k a -> Map k a
append Tip !r = r
append l Tip = l
append l@(Bin sizeL kx x a b) r@(Bin sizeR ky y c d)
  | sizeR `outweighs` sizeL = balanceLeft ky y (append l c) d
  | sizeL `outweighs` sizeR = balanceRight kx x a (append b r)
  | otherwise = glue l r

-- | 'append' for trees that are in balance with each other.
glue :: Map k a -> Map k a -> Map k a
glue Tip !r = r
glue l Tip = l
glue l r
  | size l > size r, Just (k, x) <- lookupMax l = node k x (deleteMax l) r
  | Just (k, x) <- lookupMin r = node k x l (deleteMin r)
  | otherwise = l

-- | The trees that still lack their right part, smallest first: the digits of a binary counter.
data Pending k a = Pending !(Map k a) !k a !(Pending k a) | Done

-- | Linear time, for strictly ascending keys.
fromSorted :: [(k, a)] -> Map k a
fromSorted = go Done Tip
  where
    go (Pending l k x below) !r rest | size l == size r = go below (node k x l r) rest
    go pending t ((k, x) : rest) = go (Pending t k x pending) Tip rest
    go (Pending l k x below) r [] = go below (link k x l r) []
    go Done t [] = t

lookupMin, lookupMax :: Map k a -> Maybe (k, a)
lookupMin Tip = Nothing
lookupMin (Bin _ k x Tip _) = Just (k, x)
lookupMin (Bin _ _ _ l _) = lookupMin l
lookupMax Tip = Nothing
lookupMax (Bin _ k x _ Tip) = Just (k, x)
lookupMax (Bin _ _ _ _ r) = lookupMax r

deleteMin, deleteMax :: Map k a -> Map k a
deleteMin Tip = Tip
deleteMin (Bin _ _ _ Tip r) = r
deleteMin (Bin _ k x l r) = balanceRight k x (deleteMin l) r
deleteMax Tip = Tip
deleteMax (Bin _ _ _ l Tip) = l
deleteMax (Bin _ k x l r) = balanceLeft k x l (deleteMax r)

foldr, foldr' :: (a -> b -> b) -> b -> Map k a -> b
foldr _ z Tip = z
foldr f z (Bin _ _ x l r) = foldr f (f x (foldr f z r)) l
foldr' f = foldrWithKey' (\_ x z -> f x z)

foldl, foldl' :: (b -> a -> b) -> b -> Map k a -> b
foldl f = foldlWithKey (\z _ x -> f z x)
foldl' _ !z Tip = z
foldl' f !z (Bin _ _ x l r) = let !z' = foldl' f z l in foldl' f (f z' x) r

foldrWithKey, foldrWithKey' :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey _ z Tip = z
foldrWithKey f z (Bin _ k x l r) = foldrWithKey f (f k x (foldrWithKey f z r)) l
foldrWithKey' _ !z Tip = z
foldrWithKey' f !z (Bin _ k x l r) = foldrWithKey' f (f k x $! foldrWithKey' f z r) l

foldlWithKey, foldlWithKey' :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey _ z Tip = z
foldlWithKey f z (Bin _ k x l r) = foldlWithKey f (f (foldlWithKey f z l) k x) r
foldlWithKey' _ !z Tip = z
foldlWithKey' f !z (Bin _ k x l r) = let !z' = foldlWithKey' f z l in foldlWithKey' f (f z' k x) r

foldMapWithKey :: Monoid m => (k -> a -> m) -> Map k a -> m
foldMapWithKey f = go
  where
    go Tip = mempty
    go (Bin 1 k x _ _) = f k x
    go (Bin _ k x l r) = go l <> (f k x <> go r)

elems :: Map k a -> [a]
elems = foldr (:) []

keys :: Map k a -> [k]
keys = foldrWithKey (\k _ rest -> k : rest) []

assocs, toList, toAscList, toDescList :: Map k a -> [(k, a)]
assocs = toAscList
toList = toAscList
toAscList t = go t []
  where
    go Tip rest = rest
    go (Bin _ k x l Tip) rest = go l ((k, x) : rest)
    go (Bin _ k x l r) rest = go l ((k, x) : go r rest)
toDescList = foldlWithKey (\rest k x -> (k, x) : rest) []
