-- Dynamic programming in a lazy array.
import Data.Array
lcs :: String -> String -> Int
lcs a b = table ! (0, 0)
  where
    (n, m) = (length a, length b)
    (xs, ys) = (listArray (0, n - 1) a, listArray (0, m - 1) b)
    table = array ((0, 0), (n, m)) [((i, j), cell i j) | i <- [0 .. n], j <- [0 .. m]]
    cell i j | i == n || j == m = 0
             | xs ! i == ys ! j = 1 + table ! (i + 1, j + 1)
             | otherwise = max (table ! (i + 1, j)) (table ! (i, j + 1))
main = print (lcs (take 450 (cycle "abcde")) (take 450 (cycle "badce")))
