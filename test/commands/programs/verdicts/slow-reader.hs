-- The reader has taken a few items, and so points into the middle of the channel.
-- finding: main HERE has queued at least .* bounded queue
import Control.Concurrent
import Control.Monad

main = do
  jobs <- newChan
  mapM_ (writeChan jobs) [1 .. 100000 :: Int]  -- here
  done <- newEmptyMVar
  _ <- forkIO (foldM (\n _ -> readChan jobs >>= \j -> return $! n + length (show j)) 0 [1 .. 100000] >>= putMVar done)
  takeMVar done >>= print
