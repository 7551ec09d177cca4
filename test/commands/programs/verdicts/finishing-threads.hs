-- Many threads, which all finish.
import Control.Concurrent
import Control.Monad
main = do
  gate <- newEmptyMVar
  results <- forM [1 .. 10000 :: Int] $ \i -> do
    r <- newEmptyMVar
    forkIO (readMVar gate >> (putMVar r $! sum [i .. i + 100]))
    return r
  putMVar gate ()
  mapM takeMVar results >>= print . sum
