-- A forked thread starts soon, without waiting for the timer: before its forker has allocated a few megabytes.
import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef

startsSoon :: Int -> IO Bool
startsSoon size = do
  hasStarted <- newIORef False
  _ <- forkIO (writeIORef hasStarted True)
  _ <- evaluate (length (concatMap show [1 .. size]))
  readIORef hasStarted

main :: IO ()
main = print . and =<< forM [20000 .. 20019] startsSoon
