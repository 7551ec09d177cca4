-- A thread that waits for requests, with the table that it serves.
import Control.Concurrent
import Control.Monad
import qualified Data.Map.Strict as M
server :: MVar (Int, MVar Int) -> M.Map Int Int -> IO ()
server inbox table = do
  (k, reply) <- takeMVar inbox
  putMVar reply $! M.findWithDefault 0 k table
  server inbox table
main = do
  inbox <- newEmptyMVar
  forkIO (server inbox $! M.fromList [(i, i * i) | i <- [1 .. 200000]])
  reply <- newEmptyMVar
  foldM (\a k -> putMVar inbox (k, reply) >> takeMVar reply >>= \v -> return $! a + length (show v)) 0 [1 .. 30000] >>= print
