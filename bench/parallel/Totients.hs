-- A coarse-grained parMap: the sum of Euler's totient, in slices of equal cost. Prints it and the seconds that it took.
import Control.Exception (evaluate)
import Control.Parallel.Strategies
import GHC.Clock (getMonotonicTime)

totient :: Int -> Int
totient n = length [k | k <- [1 .. n], gcd n k == 1]

main :: IO ()
main = do
  let slice first = sum (map totient [first, first + 61 .. 12000])
  start <- getMonotonicTime
  total <- evaluate (sum (parMap rseq slice [1 .. 61]))
  end <- getMonotonicTime
  putStrLn (show total ++ " " ++ show (end - start))
