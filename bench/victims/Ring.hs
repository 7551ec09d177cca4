-- For bench/failures. Each rank passes arrays to the next for ever, so its peers are busy in MPI when it dies.
module Main (main) where

import Control.Monad (forever, replicateM, replicateM_)
import Control.Parallel.MPI.Simple
import Data.Array.Unboxed (UArray, listArray, (!))
import System.IO (hFlush, stdout)

passOn :: Rank -> Rank -> UArray Int Int -> IO [Status]
passOn previous next numbers = do
  requests <- replicateM 4 (isend commWorld next unitTag numbers)
  replicateM_ 4 $ do
    (received, _) <- recv commWorld previous unitTag
    return $! (received `asTypeOf` numbers) ! 1
  waitall requests

main :: IO ()
main = mpiWorld $ \size rank -> do
  process <- takeWhile (/= ' ') <$> readFile "/proc/self/stat"
  putStrLn (unwords ["ready", show rank, process])
  hFlush stdout
  let neighbour step = (rank + step) `mod` toRank size
  forever (passOn (neighbour (-1)) (neighbour 1) (listArray (1, 200000) [1 ..]))
