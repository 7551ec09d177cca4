-- | Sets that do not keep their threads alive.
module GHC.Conc.ThreadSet (ThreadSet, newThreadSet, insertThread, hasThread) where

import Data.IORef
import Data.Maybe (isJust)
import GHC.Conc.Thread
import GHC.IO (unsafePerformIO)
import GHC.Weak

-- | With how many more may be added before the dead ones are dropped.
newtype ThreadSet = ThreadSet (IORef (Int, [Weak ThreadId]))

newThreadSet :: IO ThreadSet
newThreadSet = ThreadSet <$> newIORef (0, [])

insertThread :: ThreadSet -> ThreadId -> IO ()
insertThread (ThreadSet set) thread = mkWeakThreadId thread >>= atomicModifyIORef' set . add
  where
    add new (room, threads)
      | room > 0 = ((room - 1, new : threads), ())
      | otherwise = let alive = filter (isJust . unsafePerformIO . deRefWeak) threads
                        !count = length alive
                    in ((count, new : alive), ())

hasThread :: ThreadSet -> ThreadId -> IO Bool
hasThread (ThreadSet set) thread = readIORef set >>= fmap (elem (Just thread)) . mapM deRefWeak . snd
