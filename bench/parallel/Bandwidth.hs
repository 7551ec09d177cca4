-- Rank 0 sends a 64 MB unboxed array, and rank 1 answers with its last element. Prints that and the median seconds.
import Control.Monad
import Control.Parallel.MPI.Simple
import Data.Array.Unboxed
import Data.List (sort)

count, rounds :: Int
count = 8 * 1024 * 1024
rounds = 21

main :: IO ()
main = mpiWorld $ \_ rank ->
  if rank == 0
    then do
      let !numbers = listArray (1, count) [1 ..] :: UArray Int Int
      results <- replicateM rounds $ do
        start <- wtime
        send commWorld 1 unitTag numbers
        (final, _) <- recv commWorld 1 unitTag
        end <- wtime
        return (end - start, final :: Int)
      let (seconds, final) = sort results !! (rounds `div` 2)
      putStrLn (show final ++ " " ++ show seconds)
    else replicateM_ rounds $ do
      (numbers, _) <- recv commWorld 0 unitTag
      send commWorld 0 unitTag ((numbers :: UArray Int Int) ! count)
