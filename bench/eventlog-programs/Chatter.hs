-- Logs threads, collections, messages and heap samples until its eventlog has the given number of bytes.
import Control.Concurrent (forkIO, yield)
import Control.Monad (forM_, forever, when)
import Data.IORef (modifyIORef', newIORef)
import qualified Data.Map.Strict as Map
import Debug.Trace (traceEventIO, traceMarkerIO)
import System.Directory (getFileSize)
import System.Environment (getArgs)

main :: IO ()
main = do
  [path, bytes] <- getArgs
  table <- newIORef Map.empty
  _ <- forkIO (forever yield)
  let rounds n = do
        forM_ [1 .. 2000] $ \key -> do
          when (key `mod` 20 == 0) $ do
            modifyIORef' table (Map.insert key (n :: Int))
            traceEventIO ("stored " ++ show (key :: Int))
          yield
        traceMarkerIO "round"
        size <- getFileSize path
        when (size < read bytes) (rounds (n + 1))
  rounds 0
