-- The map is strict, but the fields of its values are not.
-- finding: merge HERE builds many short chains.* Evaluating Acc leaves its fields lazy
import qualified Data.Map.Strict as M
import Data.List
data Acc = Acc Int Int deriving Show
add :: M.Map Int Acc -> Int -> M.Map Int Acc
add m i = M.insertWith merge (i `mod` 10000) (Acc 1 i) m
merge :: Acc -> Acc -> Acc
merge (Acc a b) (Acc c d) = Acc (a + c) (b + d)  -- here
main = print (sum [a + b | Acc a b <- M.elems (foldl' add M.empty [1 .. 150000])])
