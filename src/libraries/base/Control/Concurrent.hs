-- | Light threads, and the variables, channels and semaphores between them.
module Control.Concurrent
  ( ThreadId, myThreadId, forkIO, forkFinally, forkIOWithUnmask, killThread, throwTo, forkOn, forkOnWithUnmask
  , getNumCapabilities, setNumCapabilities, threadCapability, yield, threadDelay, mkWeakThreadId
  , rtsSupportsBoundThreads, isCurrentThreadBound, runInUnboundThread
  , module Control.Concurrent.MVar, module Control.Concurrent.Chan
  , module Control.Concurrent.QSem, module Control.Concurrent.QSemN
  ) where

import Control.Concurrent.Chan
import Control.Concurrent.MVar
import Control.Concurrent.QSem
import Control.Concurrent.QSemN
import Control.Exception (SomeException, mask, try)
import GHC.Conc

forkFinally :: IO a -> (Either SomeException a -> IO ()) -> IO ThreadId
forkFinally action after = mask (\restore -> forkIO (try (restore action) >>= after))

rtsSupportsBoundThreads :: Bool
rtsSupportsBoundThreads = False

isCurrentThreadBound :: IO Bool
isCurrentThreadBound = return False

runInUnboundThread :: IO a -> IO a
runInUnboundThread = id
