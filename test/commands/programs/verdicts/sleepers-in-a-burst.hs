-- Threads that nothing stops, of which the last has most of the data and has yet to start at the peak.
-- finding: At least [\d,]+ threads forked by handle HERE never end.* They wait in heartbeat
import Control.Concurrent
import Control.Monad
import System.Mem
handle :: Int -> IO ()
handle size = do
  let session = [1 .. size]
  when (sum session < 0) (print size)
  void (forkIO (heartbeat session))  -- here
heartbeat :: [Int] -> IO ()
heartbeat s = forever (threadDelay 60000000 >> print (length s))
main = mapM_ handle [1..200] >> yield >> handle 400000 >> performGC
