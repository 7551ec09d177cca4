-- | The job as a whole. The runtime has joined it before @main@ starts and leaves it after, so the calls that would do
-- so have nothing to do.
module Control.Parallel.MPI.Job
  ( mpi, mpiWorld, init, finalize, initialized, finalized, abort, ThreadSupport (..), initThread, queryThread
  , wtime, wtick, wtimeIsGlobal, getProcessorName
  ) where

import Control.Parallel.MPI.Communicator
import Control.Parallel.MPI.Post
import GHC.Clock (getMonotonicTime)
import GHC.TopHandler (flushStdHandles)
import Prelude hiding (init)
import System.Posix.Unistd (getSystemID, nodeName)

mpi :: IO () -> IO ()
mpi action = action

-- | The action is given the number of ranks, and this one.
mpiWorld :: (Int -> Rank -> IO ()) -> IO ()
mpiWorld action = action jobSize (Rank jobRank)

init, finalize :: IO ()
init = return ()
finalize = return ()

initialized, finalized :: IO Bool
initialized = return True
finalized = return False

-- | Ends every rank of the job with this status. The profile is still written.
abort :: Comm -> Int -> IO ()
abort _ status = flushStdHandles >> abortJob (status `mod` 256)

data ThreadSupport = Single | Funneled | Serialized | Multiple
  deriving (Eq, Ord, Show, Enum)

-- | Any thread may make any call, whatever is asked for.
initThread :: ThreadSupport -> IO ThreadSupport
initThread _ = queryThread

queryThread :: IO ThreadSupport
queryThread = return Multiple

-- | Seconds since some time in the past, and their resolution.
wtime, wtick :: IO Double
wtime = getMonotonicTime
wtick = return 1e-9

wtimeIsGlobal :: Bool
wtimeIsGlobal = False

getProcessorName :: IO String
getProcessorName = nodeName <$> getSystemID
