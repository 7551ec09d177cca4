-- modifyIORef is lazy, so the counter is a chain of additions.
import Control.Monad
import Data.IORef

newCounter :: IO (IORef Int)
newCounter = newIORef 0

bump :: IORef Int -> Int -> IO ()
bump counter n = modifyIORef counter (+ n)

main :: IO ()
main = do
  counter <- newCounter
  forM_ [1 .. 200000] (bump counter)
  print (sum (map (length . show) [1 .. 400000 :: Int]))
  readIORef counter >>= print
