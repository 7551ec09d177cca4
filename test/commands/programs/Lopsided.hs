-- The rank that the argument names holds ten times as much as each of the others.
module Main where

import Data.IORef
import System.Environment
import System.Mem

loadTable :: Int -> [Int] -> [Int]
loadTable 0 rows = rows
loadTable n rows = let row = n * 1000 in row `seq` loadTable (n - 1) (row : rows)

newStore :: IO (IORef [Int])
newStore = newIORef []

main :: IO ()
main = do
  [heavy] <- getArgs
  rank <- maybe "0" id <$> lookupEnv "PMI_RANK"
  store <- newStore
  writeIORef store $! loadTable (if rank == heavy then 200000 else 20000) []
  performGC
  readIORef store >>= \rows -> print $! length rows
