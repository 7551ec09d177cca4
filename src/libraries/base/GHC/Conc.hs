{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Threads and transactions, with their representations. A rank runs its threads on one core.
module GHC.Conc
  ( module GHC.Conc.Thread, module GHC.Conc.STM
  , forkIO, forkIOWithUnmask, forkOn, forkOnWithUnmask, threadCapability, registerDelay, withMVar
  , numCapabilities, getNumCapabilities, setNumCapabilities, par, pseq, numSparks
  , getUncaughtExceptionHandler, setUncaughtExceptionHandler
  , getNumProcessors, childHandler, threadWaitRead, threadWaitWrite, threadWaitReadSTM, threadWaitWriteSTM, closeFdWith
  ) where

import Control.Concurrent.MVar (withMVar)
import Control.Monad (when)
import GHC.Base (IO (..), Int (..), fork#, jobShape#, numSparks#, offerSpark#, realWorld#, seq#, unIO)
import GHC.Conc.STM
import GHC.Conc.Thread
import GHC.Conc.ThreadSet
import GHC.IO
import GHC.Prim (waitRead#, waitWrite#)
import GHC.TopHandler
import System.Posix.Types (Fd)

infixr 0 `par`, `pseq`

-- | The thread starts masked, so that its handler is in place before anything can be thrown at it.
forkIO :: IO () -> IO ThreadId
forkIO action = mask $ \restore ->
  IO $ \s -> case fork# (unIO (restore action `catchTraced` childHandler)) s of
    (# s', thread #) -> (# s', ThreadId thread #)

forkIOWithUnmask :: ((forall a. IO a -> IO a) -> IO ()) -> IO ThreadId
forkIOWithUnmask body = forkIO (body unsafeUnmask)

forkOn :: Int -> IO () -> IO ThreadId
forkOn _ action = forkIO action >>= \thread -> thread <$ insertThread pinnedThreads thread

forkOnWithUnmask :: Int -> ((forall a. IO a -> IO a) -> IO ()) -> IO ThreadId
forkOnWithUnmask capability body = forkOn capability (body unsafeUnmask)

threadCapability :: ThreadId -> IO (Int, Bool)
threadCapability thread = (,) 0 <$> hasThread pinnedThreads thread

pinnedThreads :: ThreadSet
pinnedThreads = unsafePerformIO newThreadSet
{-# NOINLINE pinnedThreads #-}

-- | How many ranks run this program's sparks: one, unless they are shared.
numCapabilities :: Int
numCapabilities = unsafePerformIO (IO (\s -> case jobShape# s of (# s', _, _, count #) -> (# s', I# count #)))
{-# NOINLINE numCapabilities #-}

getNumCapabilities :: IO Int
getNumCapabilities = return numCapabilities

-- | The number stays as it is, as in a program that GHC links without @-threaded@.
setNumCapabilities :: Int -> IO ()
setNumCapabilities count =
  when (count <= 0) (fail ("setNumCapabilities: Capability count (" ++ show count ++ ") must be positive"))

-- | A variable that turns true after the given microseconds.
registerDelay :: Int -> IO (TVar Bool)
registerDelay microseconds = do
  expired <- newTVarIO False
  _ <- forkIO (threadDelay microseconds >> atomically (writeTVar expired True))
  return expired

-- | Makes a spark of the first argument. As that is an effect, the optimiser evaluates nothing of the second before it.
par :: a -> b -> b
par x y = case offerSpark# x realWorld# of _ -> y
{-# INLINE par #-}
{- HLINT ignore par "Redundant case" -}

-- | In this rank's pool.
numSparks :: IO Int
numSparks = IO (\s -> case numSparks# s of (# s', count #) -> (# s', I# count #))

-- | Unlike 'seq', it promises to evaluate the first argument first.
pseq :: a -> b -> b
pseq x y = case seq# x realWorld# of (# _, _ #) -> y
{-# INLINE pseq #-}

getNumProcessors :: IO Int
getNumProcessors = return 1

threadWaitRead, threadWaitWrite :: Fd -> IO ()
threadWaitRead file = case fromIntegral file of I# number -> IO (\s -> case waitRead# number s of s' -> (# s', () #))
threadWaitWrite file = case fromIntegral file of I# number -> IO (\s -> case waitWrite# number s of s' -> (# s', () #))

-- | A transaction that waits, and the action that calls the wait off.
threadWaitReadSTM, threadWaitWriteSTM :: Fd -> IO (STM (), IO ())
threadWaitReadSTM = waitingInSTM . threadWaitRead
threadWaitWriteSTM = waitingInSTM . threadWaitWrite

waitingInSTM :: IO () -> IO (STM (), IO ())
waitingInSTM wait = do
  isReady <- newTVarIO False
  waiter <- forkIO (wait >> atomically (writeTVar isReady True))
  return (readTVar isReady >>= \ready -> if ready then return () else retry, killThread waiter)

closeFdWith :: (Fd -> IO ()) -> Fd -> IO ()
closeFdWith = id
