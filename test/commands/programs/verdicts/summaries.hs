-- A table of lists, which serves two passes.
import qualified Data.Map as M
groups :: Int -> M.Map Int [Int]
groups n = M.fromList [(k, let xs = [k .. k + n] in sum xs `seq` xs) | k <- [1 .. 300]]
summarise :: [Int] -> Int
summarise xs = maximum xs - minimum xs
main = do
  let g = groups 1000
  print (sum (fmap length g))
  print (sum (fmap summarise g))
