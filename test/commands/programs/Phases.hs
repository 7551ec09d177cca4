-- Four lists, of which each spends the long middle of the run in a different phase of life.
import Control.Exception (evaluate)
import Control.Monad (when)
import Data.IORef

cells :: Int -> [Int] -> [Int]
cells 0 done = done
cells n done = cells (n - 1) (1 : done)

forLag, forUse, forDrag, forVoid :: Int -> [Int]
forLag n = cells n []
forUse n = cells n []
forDrag n = cells n []
forVoid n = cells n []

newCell :: [Int] -> IO (IORef [Int])
newCell list = do
  cell <- newIORef list
  pure $! cell

busy :: Int -> Int -> Int
busy 0 acc = acc
busy n acc = acc `seq` busy (n - 1) ((acc * 31 + sum (map fromEnum (show (n + acc)))) `mod` 1000003)

main :: IO ()
main = do
  [lagging, used, dragging] <- mapM (\make -> evaluate (make 100000)) [forLag, forUse, forDrag]
  void <- evaluate (forVoid 100000) >>= newCell
  print (sum used + sum dragging)
  noise <- evaluate (busy 1000000 1)
  print (sum lagging + length used)
  when (noise < 0) $ readIORef void >>= \list -> print (list, dragging)
