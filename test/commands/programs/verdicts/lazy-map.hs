-- A lazy map with many keys, each with a short chain.
-- finding: count.add HERE builds many short chains in the values of a map, at least .* Data.Map.Strict
import qualified Data.Map as M
import Data.List (foldl')
count :: [Int] -> M.Map Int Int
count = foldl' add M.empty
  where add m k = M.insertWith (+) (k `mod` 10000) 1 m  -- here
main = print (sum (count [1..300000]))
