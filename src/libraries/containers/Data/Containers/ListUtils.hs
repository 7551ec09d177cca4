-- | Removing repeats from a list in O(n log n), lazily, keeping the first of each.
module Data.Containers.ListUtils (nubOrd, nubOrdOn, nubInt, nubIntOn) where

import qualified Data.IntSet as IntSet
import qualified Data.Set as Set

nubOrd :: Ord a => [a] -> [a]
nubOrd = nubOrdOn id

nubOrdOn :: Ord b => (a -> b) -> [a] -> [a]
nubOrdOn = firstsBy Set.member Set.insert Set.empty

nubInt :: [Int] -> [Int]
nubInt = nubIntOn id

nubIntOn :: (a -> Int) -> [a] -> [a]
nubIntOn = firstsBy IntSet.member IntSet.insert IntSet.empty

firstsBy :: (k -> set -> Bool) -> (k -> set -> set) -> set -> (a -> k) -> [a] -> [a]
firstsBy member insert none key = go none
  where
    go _ [] = []
    go !seen (x : xs) = let k = key x in if member k seen then go seen xs else x : go (insert k seen) xs
{-# INLINE firstsBy #-}
