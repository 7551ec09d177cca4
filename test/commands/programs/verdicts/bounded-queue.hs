-- A bounded queue that is full.
import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import qualified Data.ByteString as B
main = do
  q <- newTBQueueIO 5000
  done <- newEmptyMVar
  forkIO (atomically (isFullTBQueue q >>= check) >> replicateM_ 6000 (atomically (readTBQueue q) >>= \b -> B.count 1 b `seq` return ()) >> putMVar done ())
  forM_ [1 .. 6000 :: Int] $ \i -> atomically . writeTBQueue q $! B.replicate 4096 (fromIntegral i)
  takeMVar done
