-- | The operations of Data.Set that follow one path down the tree, by element or by position.
module Data.Set.Internal.Search
  ( member, notMember, lookupLT, lookupGT, lookupLE, lookupGE
  , insert, delete, alterF, fromList, fromAscList, fromDescList, map
  , Split (..), splitAround, split, splitMember
  , lookupIndex, findIndex, elemAt, deleteAt, take, drop, splitAt
  , takeWhileAntitone, dropWhileAntitone, spanAntitone
  ) where

import Data.Containers.Internal.Runs
import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Data.Set.Internal.Tree
import Prelude hiding (drop, map, splitAt, take)

member, notMember :: Ord a => a -> Set a -> Bool
member !_ Tip = False
member x (Bin _ y l r) = case compare x y of
  LT -> member x l
  GT -> member x r
  EQ -> True
notMember x t = not (member x t)

lookupLT, lookupGT, lookupLE, lookupGE :: Ord a => a -> Set a -> Maybe a
lookupLT !x = lastWhere (< x) Nothing
lookupLE !x = lastWhere (<= x) Nothing
lookupGT !x = firstWhere (> x) Nothing
lookupGE !x = firstWhere (>= x) Nothing

-- | The predicate holds for a prefix of the elements, or for a suffix in 'firstWhere'.
lastWhere, firstWhere :: (a -> Bool) -> Maybe a -> Set a -> Maybe a
lastWhere _ best Tip = best
lastWhere p best (Bin _ x l r) = if p x then lastWhere p (Just x) r else lastWhere p best l
firstWhere _ best Tip = best
firstWhere p best (Bin _ x l r) = if p x then firstWhere p (Just x) l else firstWhere p best r

insert :: Ord a => a -> Set a -> Set a
insert !x Tip = singleton x
insert x (Bin n y l r) = case compare x y of
  LT -> balanceLeft y (insert x l) r
  GT -> balanceRight y l (insert x r)
  EQ -> Bin n x l r

delete :: Ord a => a -> Set a -> Set a
delete !_ Tip = Tip
delete x (Bin _ y l r) = case compare x y of
  LT -> balanceRight y (delete x l) r
  GT -> balanceLeft y l (delete x r)
  EQ -> glue l r

alterF :: (Ord a, Functor f) => (Bool -> f Bool) -> a -> Set a -> f (Set a)
alterF f x t = fmap change (f present)
  where
    present = member x t
    change wanted
      | wanted == present = t
      | wanted = insert x t
      | otherwise = delete x t

-- | Linear for as long as the list ascends.
fromList :: Ord a => [a] -> Set a
fromList = ascending []
  where
    ascending seen@(previous : _) xs@(x : _) | previous >= x = finish seen xs
    ascending seen (x : xs) = ascending (x : seen) xs
    ascending seen [] = finish seen []
    finish seen = List.foldl' (\t x -> insert x t) (fromDistinctDescList seen)

fromAscList, fromDescList :: Eq a => [a] -> Set a
fromAscList = fromDistinctAscList . firstOfRuns
fromDescList = fromDistinctDescList . firstOfRuns

map :: Ord b => (a -> b) -> Set a -> Set b
map f = fromList . List.map f . toAscList

-- | What lies below an element, whether it is there itself, and what lies above.
data Split a = Split !(Set a) !Bool !(Set a)

splitAround :: Ord a => a -> Set a -> Split a
splitAround _ Tip = Split Tip False Tip
splitAround x (Bin _ y l r) = case compare x y of
  LT -> case splitAround x l of Split below found above -> Split below found (link y above r)
  GT -> case splitAround x r of Split below found above -> Split (link y l below) found above
  EQ -> Split l True r

split :: Ord a => a -> Set a -> (Set a, Set a)
split x t = case splitAround x t of Split below _ above -> (below, above)

splitMember :: Ord a => a -> Set a -> (Set a, Bool, Set a)
splitMember x t = case splitAround x t of Split below found above -> (below, found, above)

lookupIndex :: Ord a => a -> Set a -> Maybe Int
lookupIndex !x = go 0
  where
    go !_ Tip = Nothing
    go before (Bin _ y l r) = case compare x y of
      LT -> go before l
      GT -> go (before + size l + 1) r
      EQ -> Just $! before + size l

findIndex :: Ord a => a -> Set a -> Int
findIndex x = fromMaybe (error "Set.findIndex: element is not in the set") . lookupIndex x

elemAt :: Int -> Set a -> a
elemAt !_ Tip = error "Set.elemAt: index out of range"
elemAt i (Bin _ x l r) = case compare i (size l) of
  LT -> elemAt i l
  GT -> elemAt (i - size l - 1) r
  EQ -> x

deleteAt :: Int -> Set a -> Set a
deleteAt !_ Tip = error "Set.deleteAt: index out of range"
deleteAt i (Bin _ x l r) = case compare i (size l) of
  LT -> balanceRight x (deleteAt i l) r
  GT -> balanceLeft x l (deleteAt (i - size l - 1) r)
  EQ -> glue l r

take, drop :: Int -> Set a -> Set a
take !_ Tip = Tip
take i t@(Bin n x l r)
  | i >= n = t
  | i <= size l = take i l
  | otherwise = link x l (take (i - size l - 1) r)
drop !_ Tip = Tip
drop i t@(Bin _ x l r)
  | i <= 0 = t
  | i <= size l = link x (drop i l) r
  | otherwise = drop (i - size l - 1) r

splitAt :: Int -> Set a -> (Set a, Set a)
splitAt i t = let !front = take i t; !back = drop i t in (front, back)

takeWhileAntitone, dropWhileAntitone :: (a -> Bool) -> Set a -> Set a
takeWhileAntitone p t = take (countWhile p t) t
dropWhileAntitone p t = drop (countWhile p t) t

spanAntitone :: (a -> Bool) -> Set a -> (Set a, Set a)
spanAntitone p t = splitAt (countWhile p t) t

countWhile :: (a -> Bool) -> Set a -> Int
countWhile _ Tip = 0
countWhile p (Bin _ x l r) = if p x then size l + 1 + countWhile p r else countWhile p l
