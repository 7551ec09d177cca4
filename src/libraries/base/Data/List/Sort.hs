{-# LANGUAGE NoImplicitPrelude #-}

-- | A stable merge sort. It starts from the runs already in its input, and finds the least element in linear time.
module Data.List.Sort (sort, sortBy, sortOn, insert, insertBy) where

import GHC.Base

sort :: Ord a => [a] -> [a]
sort xs = sortBy compare xs

sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order xs = mergeRuns order (runs order xs)

data Keyed k a = Keyed !k a

-- | Works out each key once.
sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key xs = values (sortBy (\(Keyed a _) (Keyed b _) -> compare a b) (map (\x -> Keyed (key x) x) xs))
  where
    values [] = []
    values (Keyed _ x : rest) = x : values rest

-- | Only a strictly falling run is turned round, which keeps equal elements in their order.
runs :: (a -> a -> Ordering) -> [a] -> [[a]]
runs order (x : y : rest) = case order x y of
  GT -> falling order y [x] rest
  _ -> rising order y [x] rest
runs _ short = [short]

falling, rising :: (a -> a -> Ordering) -> a -> [a] -> [a] -> [[a]]
falling order x earlier (y : rest) | GT <- order x y = falling order y (x : earlier) rest
falling order x earlier rest = (x : earlier) : runs order rest
rising order x earlier (y : rest) | notAbove (order x y) = rising order y (x : earlier) rest
rising order x earlier rest = let !run = reverseOnto [x] earlier in run : runs order rest

notAbove :: Ordering -> Bool
notAbove GT = False
notAbove _ = True
{-# INLINE notAbove #-}

reverseOnto :: [a] -> [a] -> [a]
reverseOnto done [] = done
reverseOnto done (x : xs) = reverseOnto (x : done) xs

mergeRuns :: (a -> a -> Ordering) -> [[a]] -> [a]
mergeRuns _ [] = []
mergeRuns _ [sorted] = sorted
mergeRuns order several = mergeRuns order (halve several)
  where
    halve (left : right : rest) = let !merged = merge order left right in merged : halve rest
    halve rest = rest

merge :: (a -> a -> Ordering) -> [a] -> [a] -> [a]
merge _ [] right = right
merge _ left [] = left
merge order left@(x : xs) right@(y : ys) = case order x y of
  GT -> y : merge order left ys
  _ -> x : merge order xs right

insert :: Ord a => a -> [a] -> [a]
insert x ys = insertBy compare x ys

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy order x (y : ys) | GT <- order x y = y : insertBy order x ys
insertBy _ x ys = x : ys
