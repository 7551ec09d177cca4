-- A sort needs its whole input.
import Data.List
main = print (sum (take 1000 (reverse (sort [i * 7919 `mod` 1000003 | i <- [1 .. 300000 :: Int]]))))
