-- A thread for each request, which nothing stops.
-- finding: At least [\d,]+ threads forked by handle HERE never end.* They wait in heartbeat
import Control.Concurrent
import Control.Monad
handle :: Int -> IO ()
handle i = do
  let session = [i .. i + 200]
  _ <- forkIO (heartbeat session)  -- here
  when (sum session < 0) (print i)
heartbeat :: [Int] -> IO ()
heartbeat s = forever (threadDelay 60000000 >> print (length s))
main = mapM_ handle [1..2000] >> yield
