-- A queue that gains ten items for each that is taken.
-- finding: The TQueue that main HERE made has at least .* TBQueue
import Control.Concurrent.STM
import Control.Monad
produce :: TQueue String -> Int -> IO ()
produce q i = let s = show i in length s `seq` atomically (writeTQueue q s)
main = do
  q <- newTQueueIO  -- here
  forM_ [1 .. 50000] $ \i -> do
    produce q i
    when (i `mod` 10 == 0) (void (atomically (readTQueue q)))
  atomically (readTQueue q) >>= putStrLn
