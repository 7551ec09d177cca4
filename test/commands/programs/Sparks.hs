-- Work of many shapes for --share-sparks. Each line of output is the same on any number of ranks.
import Control.Exception
import Control.Parallel
import Control.Parallel.Strategies
import Data.Array
import Data.IORef
import Data.List (foldl')
import qualified Data.Map as Map
import System.Environment (getArgs)
import System.IO.Unsafe (unsafeInterleaveIO, unsafePerformIO)

-- | A number that takes a while, and allocates on the way.
churn :: Int -> Int -> Int
churn effort seed = foldl' (\x y -> (x * 31 + y) `mod` 1000003) seed (map (length . show) [seed .. seed + effort])

divide :: Int -> Int -> Int -> Int
divide effort 0 seed = churn effort seed
divide effort depth seed = left `par` right `pseq` (left * 3 + right) `mod` 1000003
  where
    left = divide effort (depth - 1) (2 * seed)
    right = divide effort (depth - 1) (2 * seed + 1)

-- | Every cell is a spark that needs three others, so addresses are passed from rank to rank.
wavefront :: Int -> Int -> Int
wavefront effort size = (elems grid `using` evalList rpar) `pseq` grid ! (size, size)
  where
    grid = listArray ((0, 0), (size, size)) [cell i j | i <- [0 .. size], j <- [0 .. size]]
    cell i j
      | i == 0 || j == 0 = churn effort (i + j)
      | otherwise = churn effort (grid ! (i - 1, j) + grid ! (i, j - 1) + grid ! (i - 1, j - 1))

-- | All the sparks read one endless list, and one table that is large enough to be kept as a copy.
sharing :: Int -> Int -> Int
sharing effort seed = sum (parMap rseq work [1 .. 60])
  where
    stream = iterate (churn (effort `div` 10)) seed
    table = Map.fromList [(n, "entry " ++ show (n + seed)) | n <- [0 .. 999]]
    work n = churn effort (stream !! (5 * n)) + length (table Map.! (stream !! n `mod` 1000))

-- | The results are functions, unevaluated lists and cycles.
results :: Int -> Int -> Int
results effort seed = sum [f 1 + sum (take 5 xs) + ring !! 7 | (f, xs, ring) <- parMap rseq work [seed .. seed + 40]]
  where
    work n = let x = churn effort n; ring = x : n : ring in x `seq` ((+ x), map (churn 50) [x ..], ring)

failures :: Int -> Int -> IO [Either String Int]
failures effort seed = mapM outcome (parMap rseq work [1 .. 24])
  where
    work n = let x = churn effort (seed + n) in if x `seq` n `mod` 3 == 0 then error ("no " ++ show x) else x
    outcome x = either (\(ErrorCall text) -> Left text) Right <$> try (evaluate x)

-- | Thunks that hold an IORef cannot move, so their owner has to evaluate them.
pinned :: Int -> Int -> IO (Int, Int)
pinned effort seed = do
  counter <- newIORef 0
  inputs <- mapM (\n -> unsafeInterleaveIO (modifyIORef counter (+ 1) >> return n)) [seed .. seed + 29]
  total <- evaluate (sum (parMap rseq (churn effort) inputs))
  reads' <- evaluate (sum (parMap rseq (\n -> churn effort n + unsafePerformIO (readIORef counter)) [1 .. 5]))
  (,) (total + reads') <$> readIORef counter

main :: IO ()
main = do
  [effort, seed] <- map read <$> getArgs
  print (divide effort 7 seed)
  print (wavefront effort 9)
  print (sharing effort seed)
  print (results effort seed)
  print (sum (take 80 (map (churn effort) [seed ..] `using` parBuffer 10 rdeepseq)))
  print (sum (map (churn (effort `div` 10)) [seed .. seed + 499] `using` parListChunk 25 rdeepseq))
  failures effort seed >>= print
  pinned effort seed >>= print
