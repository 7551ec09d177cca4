{-# LANGUAGE RoleAnnotations #-}
-- | The tree behind Data.Set: its type, and the operations that never compare elements.
module Data.Set.Internal.Tree
  ( Set (..), empty, singleton, null, size
  , node, balanceLeft, balanceRight, link, append, glue
  , lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax
  , minView, maxView, deleteFindMin, deleteFindMax
  , foldr, foldl, foldr', foldl', fold, toList, toAscList, toDescList, elems
  , fromDistinctAscList, fromDistinctDescList, mapMonotonic, filter, partition, splitRoot
  ) where

import Control.DeepSeq (NFData (..))
import Data.Containers.Internal.FromList
import Data.Containers.Internal.Weight
import qualified Data.Foldable as Foldable
import Data.Maybe (fromMaybe)
import Prelude hiding (filter, foldl, foldr, null)

-- | A search tree whose nodes record their size. See Note [Weight balance].
data Set a = Bin !Int !a !(Set a) !(Set a) | Tip

type role Set nominal

instance Eq a => Eq (Set a) where
  s == t = size s == size t && toAscList s == toAscList t

instance Ord a => Ord (Set a) where
  compare s t = compare (toAscList s) (toAscList t)

instance Show a => Show (Set a) where
  showsPrec precedence = showsFromList precedence . toAscList

instance NFData a => NFData (Set a) where
  rnf = foldl' (\_ x -> rnf x) ()

instance Foldable.Foldable Set where
  foldr = foldr
  foldl = foldl
  foldr' = foldr'
  foldl' = foldl'
  foldMap f = go
    where
      go Tip = mempty
      go (Bin 1 x _ _) = f x
      go (Bin _ x l r) = go l <> (f x <> go r)
  toList = toAscList
  length = size
  null = null
  minimum = findMin
  maximum = findMax
  sum = foldl' (+) 0
  product = foldl' (*) 1

empty :: Set a
empty = Tip

singleton :: a -> Set a
singleton x = Bin 1 x Tip Tip

null :: Set a -> Bool
null Tip = True
null _ = False

size :: Set a -> Int
size Tip = 0
size (Bin n _ _ _) = n
{-# INLINE size #-}

-- | A node over subtrees that are already in balance with each other.
node :: a -> Set a -> Set a -> Set a
node x l r = Bin (size l + size r + 1) x l r
{-# INLINE node #-}

-- | A node whose left subtree may be one step too large; 'balanceRight' is its mirror image.
balanceLeft, balanceRight :: a -> Set a -> Set a -> Set a
balanceLeft !x !l !r
  | sizeL `outweighs` sizeR = rotateRight x l r
  | otherwise = Bin (sizeL + sizeR + 1) x l r
  where
    !sizeL = size l
    !sizeR = size r
balanceRight !x !l !r
  | sizeR `outweighs` sizeL = rotateLeft x l r
  | otherwise = Bin (sizeL + sizeR + 1) x l r
  where
    !sizeL = size l
    !sizeR = size r

rotateRight, rotateLeft :: a -> Set a -> Set a -> Set a
rotateRight x (Bin _ y outer inner) r = case inner of
  Bin n z a b | needsDoubleRotation n (size outer) -> node z (node y outer a) (node x b r)
  _ -> node y outer (node x inner r)
rotateRight x Tip r = node x Tip r
rotateLeft x l (Bin _ y inner outer) = case inner of
  Bin n z a b | needsDoubleRotation n (size outer) -> node z (node x l a) (node y b outer)
  _ -> node y (node x l inner) outer
rotateLeft x l Tip = node x l Tip

-- | An element between two trees of any sizes.
link :: a -> Set a -> Set a -> Set a
link x l r
  | Bin n y a b <- r, n `outweighs` size l = balanceLeft y (link x l a) b
  | Bin n y a b <- l, n `outweighs` size r = balanceRight y a (link x b r)
  | otherwise = node x l r

-- | Two trees of any sizes, one wholly before the other.
append :: Set a -> Set a -> Set a
append Tip r = r
append l Tip = l
append l@(Bin sizeL x a b) r@(Bin sizeR y c d)
  | sizeR `outweighs` sizeL = balanceLeft y (append l c) d
  | sizeL `outweighs` sizeR = balanceRight x a (append b r)
  | otherwise = glue l r

-- | 'append' for trees that are in balance with each other.
glue :: Set a -> Set a -> Set a
glue Tip r = r
glue l Tip = l
glue l@(Bin sizeL x _ b) r@(Bin sizeR y c _)
  | sizeL > sizeR = node (rightmost x b) (deleteMax l) r
  | otherwise = node (leftmost y c) l (deleteMin r)

leftmost, rightmost :: a -> Set a -> a
leftmost x Tip = x
leftmost _ (Bin _ x l _) = leftmost x l
rightmost x Tip = x
rightmost _ (Bin _ x _ r) = rightmost x r

lookupMin, lookupMax :: Set a -> Maybe a
lookupMin Tip = Nothing
lookupMin (Bin _ x l _) = Just $! leftmost x l
lookupMax Tip = Nothing
lookupMax (Bin _ x _ r) = Just $! rightmost x r

findMin, findMax :: Set a -> a
findMin = fromMaybe (error "Set.findMin: empty set has no minimal element") . lookupMin
findMax = fromMaybe (error "Set.findMax: empty set has no maximal element") . lookupMax

deleteMin, deleteMax :: Set a -> Set a
deleteMin Tip = Tip
deleteMin (Bin _ _ Tip r) = r
deleteMin (Bin _ x l r) = balanceRight x (deleteMin l) r
deleteMax Tip = Tip
deleteMax (Bin _ _ l Tip) = l
deleteMax (Bin _ x l r) = balanceLeft x l (deleteMax r)

minView, maxView :: Set a -> Maybe (a, Set a)
minView Tip = Nothing
minView t@(Bin _ x l _) = let !least = leftmost x l; !rest = deleteMin t in Just (least, rest)
maxView Tip = Nothing
maxView t@(Bin _ x _ r) = let !most = rightmost x r; !rest = deleteMax t in Just (most, rest)

deleteFindMin, deleteFindMax :: Set a -> (a, Set a)
deleteFindMin = fromMaybe (error message, Tip) . minView
  where message = "Set.deleteFindMin: can not return the minimal element of an empty set"
deleteFindMax = fromMaybe (error message, Tip) . maxView
  where message = "Set.deleteFindMax: can not return the maximal element of an empty set"

foldr, foldr', fold :: (a -> b -> b) -> b -> Set a -> b
foldr _ z Tip = z
foldr f z (Bin _ x l r) = foldr f (f x (foldr f z r)) l
foldr' _ !z Tip = z
foldr' f !z (Bin _ x l r) = foldr' f (f x $! foldr' f z r) l
fold = foldr

foldl, foldl' :: (b -> a -> b) -> b -> Set a -> b
foldl _ z Tip = z
foldl f z (Bin _ x l r) = foldl f (f (foldl f z l) x) r
foldl' _ !z Tip = z
foldl' f !z (Bin _ x l r) = let !z' = foldl' f z l in foldl' f (f z' x) r

toList, toAscList, toDescList, elems :: Set a -> [a]
toList = toAscList
elems = toAscList
toAscList t = go t []
  where
    go Tip rest = rest
    go (Bin _ x l Tip) rest = go l (x : rest)
    go (Bin _ x l r) rest = go l (x : go r rest)
toDescList = foldl (flip (:)) []

-- | The trees that still lack their right part, smallest first: the digits of a binary counter.
data Pending a = Pending !(Set a) !a !(Pending a) | Done

fromDistinctAscList, fromDistinctDescList :: [a] -> Set a
fromDistinctAscList = go Done Tip
  where
    go (Pending l x below) !r xs | size l == size r = go below (node x l r) xs
    go pending t (x : xs) = go (Pending t x pending) Tip xs
    go (Pending l x below) r [] = go below (link x l r) []
    go Done t [] = t
fromDistinctDescList = fromDistinctAscList . reverse

mapMonotonic :: (a -> b) -> Set a -> Set b
mapMonotonic _ Tip = Tip
mapMonotonic f (Bin n x l r) = Bin n (f x) (mapMonotonic f l) (mapMonotonic f r)

filter :: (a -> Bool) -> Set a -> Set a
filter _ Tip = Tip
filter p t@(Bin n x l r)
  | not (p x) = append l' r'
  | size l' + size r' + 1 == n = t
  | otherwise = link x l' r'
  where
    !l' = filter p l
    !r' = filter p r

partition :: (a -> Bool) -> Set a -> (Set a, Set a)
partition _ Tip = (Tip, Tip)
partition p (Bin _ x l r)
  | p x = both (link x yesL yesR) (append noL noR)
  | otherwise = both (append yesL yesR) (link x noL noR)
  where
    !(yesL, noL) = partition p l
    !(yesR, noR) = partition p r
    both !yes !no = (yes, no)

splitRoot :: Set a -> [Set a]
splitRoot Tip = []
splitRoot (Bin _ x l r) = [l, singleton x, r]
