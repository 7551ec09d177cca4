-- Many TVars, each with a short chain.
-- finding: deposit HERE builds many short chains in TVars.* writeTVar var \$!
import Control.Concurrent.STM
import Control.Monad
import Data.Array
deposit :: TVar Int -> Int -> STM ()
deposit account n = do
  old <- readTVar account
  writeTVar account (old + n)  -- here
main = do
  accounts <- listArray (0, 9999) <$> replicateM 10000 (newTVarIO 0)
  forM_ [1 .. 300000] $ \i -> atomically (deposit (accounts ! (i `mod` 10000)) i)
  mapM readTVarIO (elems accounts) >>= print . sum
