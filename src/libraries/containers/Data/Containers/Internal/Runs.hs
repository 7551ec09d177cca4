-- | Preparing sorted lists in which a key may repeat.
module Data.Containers.Internal.Runs (combineRuns, firstOfRuns) where

-- | One pair for each run of equal keys. The function gets the later value first. The first
-- argument is 'seq' if each partial result is to be evaluated.
combineRuns :: Eq k => (a -> [(k, a)] -> [(k, a)]) -> (k -> a -> a -> a) -> [(k, a)] -> [(k, a)]
combineRuns force f = start
  where
    start [] = []
    start ((k, x) : rest) = go k x rest
    go k x ((k', x') : rest) | k' == k = let y = f k' x' x in y `force` go k' y rest
    go k x rest = (k, x) : start rest

firstOfRuns :: Eq a => [a] -> [a]
firstOfRuns [] = []
firstOfRuns (x : xs) = x : firstOfRuns (dropWhile (== x) xs)
