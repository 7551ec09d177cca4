-- A memo table at the top level.
import Data.Array
limit = 200000
table :: Array Int Int
table = listArray (1, limit) (map steps [1 .. limit])
steps, memo :: Int -> Int
steps 1 = 0
steps n = 1 + memo (if even n then n `div` 2 else 3 * n + 1)
memo n = if n <= limit then table ! n else steps n
main = print (maximum (map memo [1 .. limit]))
