-- Each rank builds a table in proportion to its number. With "crash" rank 1 then fails, and with "wait" all wait.
import Control.Concurrent (threadDelay)
import Control.Monad (when)
import Control.Parallel.MPI.Simple
import qualified Data.Map as Map
import System.Environment (getArgs)
import System.Mem (performGC)

table :: Int -> Map.Map Int [Int]
table size = Map.fromList [(key, row key) | key <- [1 .. size]]

row :: Int -> [Int]
row key = [key .. key + 9]

total :: Map.Map Int [Int] -> Int
total = sum . map sum . Map.elems

main :: IO ()
main = mpiWorld $ \_ rank -> do
  arguments <- getArgs
  let rows = table (300 * (1 + fromRank rank))
  print (total rows)
  performGC
  barrier commWorld
  when (arguments == ["crash"] && rank == 1) (error "no such key")
  when (arguments == ["wait"]) (threadDelay 60000000)
  print (Map.size rows)
