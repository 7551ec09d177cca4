-- Lists that are joined lazily are no chain of thunks.
import qualified Data.Map.Strict as M
main = print (sum (M.map length (M.fromListWith (++) [(i `mod` 5000, [i]) | i <- [1 .. 200000 :: Int]])))
