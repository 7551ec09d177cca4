-- | Light threads, and the variables, channels and semaphores between them.
module Control.Concurrent
  ( ThreadId, myThreadId, forkIO, forkFinally, forkIOWithUnmask, killThread, throwTo, forkOn, forkOnWithUnmask
  , getNumCapabilities, setNumCapabilities, threadCapability, yield, threadDelay, mkWeakThreadId
  , rtsSupportsBoundThreads, isCurrentThreadBound, runInUnboundThread, runInBoundThread, forkOS, forkOSWithUnmask
  , threadWaitRead, threadWaitWrite, threadWaitReadSTM, threadWaitWriteSTM
  , module Control.Concurrent.MVar, module Control.Concurrent.Chan
  , module Control.Concurrent.QSem, module Control.Concurrent.QSemN
  ) where

import Control.Concurrent.Chan
import Control.Concurrent.MVar
import Control.Concurrent.QSem
import Control.Concurrent.QSemN
import Control.Exception (SomeException, mask, try)
import GHC.Conc
import GHC.Conc.ThreadSet
import GHC.IO (unsafePerformIO, unsafeUnmask)

forkFinally :: IO a -> (Either SomeException a -> IO ()) -> IO ThreadId
forkFinally action after = mask (\restore -> forkIO (try (restore action) >>= after))

rtsSupportsBoundThreads :: Bool
rtsSupportsBoundThreads = False

isCurrentThreadBound :: IO Bool
isCurrentThreadBound = myThreadId >>= hasThread boundThreads

-- | Those that 'forkOS' made.
boundThreads :: ThreadSet
boundThreads = unsafePerformIO newThreadSet
{-# NOINLINE boundThreads #-}

-- | All of a rank's threads run on one thread of the system, so each is as good as bound.
runInUnboundThread, runInBoundThread :: IO a -> IO a
runInUnboundThread = id
runInBoundThread = id

forkOS :: IO () -> IO ThreadId
forkOS action = forkIO (myThreadId >>= insertThread boundThreads >> action)

forkOSWithUnmask :: ((forall a. IO a -> IO a) -> IO ()) -> IO ThreadId
forkOSWithUnmask body = forkOS (body unsafeUnmask)
