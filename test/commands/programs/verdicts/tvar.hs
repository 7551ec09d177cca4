-- A counter in a TVar.
-- finding: bump HERE builds a chain of at least .* modifyTVar'
import Control.Concurrent.STM
import Control.Monad
bump :: TVar Int -> Int -> IO ()
bump t i = atomically (modifyTVar t (+ i))  -- here
main = do
  t <- newTVarIO 0
  forM_ [1..300000] (bump t)
  readTVarIO t >>= print
