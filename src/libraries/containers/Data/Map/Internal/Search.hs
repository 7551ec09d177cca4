-- | The operations of Data.Map that follow one path down the tree, by key or by position, and
-- store no new value.
module Data.Map.Internal.Search
  ( lookup, (!?), (!), findWithDefault, member, notMember
  , lookupLT, lookupGT, lookupLE, lookupGE, delete
  , findMin, findMax, minView, maxView, minViewWithKey, maxViewWithKey
  , deleteFindMin, deleteFindMax
  , split, splitLookup, splitRoot
  , lookupIndex, findIndex, elemAt, deleteAt, take, drop, splitAt
  , takeWhileAntitone, dropWhileAntitone, spanAntitone
  ) where

import Data.Map.Internal.Tree
import Data.Maybe (fromMaybe)
import Prelude hiding (drop, lookup, splitAt, take)

infixl 9 !, !?

lookup :: Ord k => k -> Map k a -> Maybe a
lookup !_ Tip = Nothing
lookup k (Bin _ kx x l r) = case compare k kx of
  LT -> lookup k l
  GT -> lookup k r
  EQ -> Just x

(!?) :: Ord k => Map k a -> k -> Maybe a
t !? k = lookup k t

(!) :: Ord k => Map k a -> k -> a
t ! k = findWithDefault missingKey k t

missingKey :: a
missingKey = error "Map.!: given key is not an element in the map"
{-# NOINLINE missingKey #-}

findWithDefault :: Ord k => a -> k -> Map k a -> a
findWithDefault fallback !_ Tip = fallback
findWithDefault fallback k (Bin _ kx x l r) = case compare k kx of
  LT -> findWithDefault fallback k l
  GT -> findWithDefault fallback k r
  EQ -> x

member, notMember :: Ord k => k -> Map k a -> Bool
member !_ Tip = False
member k (Bin _ kx _ l r) = case compare k kx of
  LT -> member k l
  GT -> member k r
  EQ -> True
notMember k t = not (member k t)

lookupLT, lookupGT, lookupLE, lookupGE :: Ord k => k -> Map k a -> Maybe (k, a)
lookupLT !k = lastWhere (< k) Tip
lookupLE !k = lastWhere (<= k) Tip
lookupGT !k = firstWhere (> k) Tip
lookupGE !k = firstWhere (>= k) Tip

-- | The predicate holds for a prefix of the keys, or for a suffix in 'firstWhere'. The root of
-- the first tree is the best entry so far.
lastWhere, firstWhere :: (k -> Bool) -> Map k a -> Map k a -> Maybe (k, a)
lastWhere _ best Tip = rootEntry best
lastWhere p best t@(Bin _ k _ l r) = if p k then lastWhere p t r else lastWhere p best l
firstWhere _ best Tip = rootEntry best
firstWhere p best t@(Bin _ k _ l r) = if p k then firstWhere p t l else firstWhere p best r

rootEntry :: Map k a -> Maybe (k, a)
rootEntry Tip = Nothing
rootEntry (Bin _ k x _ _) = Just (k, x)

delete :: Ord k => k -> Map k a -> Map k a
delete !_ Tip = Tip
delete k (Bin _ kx x l r) = case compare k kx of
  LT -> balanceRight kx x (delete k l) r
  GT -> balanceLeft kx x l (delete k r)
  EQ -> glue l r

findMin, findMax :: Map k a -> (k, a)
findMin = fromMaybe (error "Map.findMin: empty map has no minimal element") . lookupMin
findMax = fromMaybe (error "Map.findMax: empty map has no maximal element") . lookupMax

-- | The rest of the map is made only if it is used, so a mere look at the least entry is cheap.
minViewWithKey, maxViewWithKey :: Map k a -> Maybe ((k, a), Map k a)
minViewWithKey t = fmap (\entry -> (entry, deleteMin t)) (lookupMin t)
maxViewWithKey t = fmap (\entry -> (entry, deleteMax t)) (lookupMax t)

minView, maxView :: Map k a -> Maybe (a, Map k a)
minView t = case lookupMin t of
  Nothing -> Nothing
  Just (_, x) -> Just (x, deleteMin t)
maxView t = case lookupMax t of
  Nothing -> Nothing
  Just (_, x) -> Just (x, deleteMax t)

deleteFindMin, deleteFindMax :: Map k a -> ((k, a), Map k a)
deleteFindMin = fromMaybe (error message, Tip) . minViewWithKey
  where message = "Map.deleteFindMin: can not return the minimal element of an empty map"
deleteFindMax = fromMaybe (error message, Tip) . maxViewWithKey
  where message = "Map.deleteFindMax: can not return the maximal element of an empty map"

split :: Ord k => k -> Map k a -> (Map k a, Map k a)
split k t = case splitLookup k t of (below, _, above) -> (below, above)

splitLookup :: Ord k => k -> Map k a -> (Map k a, Maybe a, Map k a)
splitLookup !_ Tip = (Tip, Nothing, Tip)
splitLookup k (Bin _ kx x l r) = case compare k kx of
  LT -> case splitLookup k l of
    (below, found, between) -> let !above = link kx x between r in (below, found, above)
  GT -> case splitLookup k r of
    (between, found, above) -> let !below = link kx x l between in (below, found, above)
  EQ -> (l, Just x, r)

splitRoot :: Map k a -> [Map k a]
splitRoot Tip = []
splitRoot (Bin _ k x l r) = [l, leaf k x, r]

lookupIndex :: Ord k => k -> Map k a -> Maybe Int
lookupIndex !k = go 0
  where
    go !_ Tip = Nothing
    go before (Bin _ kx _ l r) = case compare k kx of
      LT -> go before l
      GT -> go (before + size l + 1) r
      EQ -> Just $! before + size l

findIndex :: Ord k => k -> Map k a -> Int
findIndex k = fromMaybe (error "Map.findIndex: element is not in the map") . lookupIndex k

elemAt :: Int -> Map k a -> (k, a)
elemAt !_ Tip = error "Map.elemAt: index out of range"
elemAt i (Bin _ k x l r) = case compare i (size l) of
  LT -> elemAt i l
  GT -> elemAt (i - size l - 1) r
  EQ -> (k, x)

deleteAt :: Int -> Map k a -> Map k a
deleteAt !_ Tip = error "Map.deleteAt: index out of range"
deleteAt i (Bin _ k x l r) = case compare i (size l) of
  LT -> balanceRight k x (deleteAt i l) r
  GT -> balanceLeft k x l (deleteAt (i - size l - 1) r)
  EQ -> glue l r

take, drop :: Int -> Map k a -> Map k a
take !_ Tip = Tip
take i t@(Bin n k x l r)
  | i >= n = t
  | i <= size l = take i l
  | otherwise = link k x l (take (i - size l - 1) r)
drop !_ Tip = Tip
drop i t@(Bin _ k x l r)
  | i <= 0 = t
  | i <= size l = link k x (drop i l) r
  | otherwise = drop (i - size l - 1) r

splitAt :: Int -> Map k a -> (Map k a, Map k a)
splitAt i t = let !front = take i t; !back = drop i t in (front, back)

takeWhileAntitone, dropWhileAntitone :: (k -> Bool) -> Map k a -> Map k a
takeWhileAntitone p t = take (countWhile p t) t
dropWhileAntitone p t = drop (countWhile p t) t

spanAntitone :: (k -> Bool) -> Map k a -> (Map k a, Map k a)
spanAntitone p t = splitAt (countWhile p t) t

countWhile :: (k -> Bool) -> Map k a -> Int
countWhile _ Tip = 0
countWhile p (Bin _ k _ l r) = if p k then size l + 1 + countWhile p r else countWhile p l
