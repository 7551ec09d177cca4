-- A thread for each request, which ends at once. They queue up if their forker runs on until the timer stops it.
import Control.Concurrent
import Control.Monad
handle :: MVar Int -> Int -> IO ()
handle total i = do
  let request = [i .. i + 200]
  _ <- forkIO (modifyMVar_ total (\t -> return $! t + length request))
  when (sum request < 0) (print i)
main = do
  total <- newMVar 0
  mapM_ (handle total) [1..20000]
  threadDelay 10000
