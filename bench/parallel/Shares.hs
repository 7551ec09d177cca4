-- Rank r calls `row` 100 (r + 1) times and holds the results, so every merged figure is known beforehand.
import System.Environment (getEnv)
import System.Mem (performGC)

row :: Int -> Int
row n = n * 1000

table :: Int -> [Int] -> [Int]
table 0 rows = rows
table n rows = let !next = row n in table (n - 1) (next : rows)

main :: IO ()
main = do
  rank <- read <$> getEnv "PMI_RANK"
  let !rows = table (100 * (rank + 1)) []
  performGC
  sum rows `seq` return ()
