{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What happens around @main@ and at the bottom of every thread, and the values that the runtime itself needs.
module GHC.TopHandler
  ( runMainIO, childHandler, flushStdHandles, getUncaughtExceptionHandler, setUncaughtExceptionHandler
  , nonTermination, blockedIndefinitelyOnMVar, blockedIndefinitelyOnSTM, nestedAtomically, stackOverflow, heapOverflow
  ) where

import Control.Exception.Base
import GHC.Base (IO (..), Int (..), setExitStatus#)
import GHC.IO (catchAny, unsafePerformIO)
import GHC.IO.Exception
import GHC.IO.Handle (hFlush)
import GHC.IO.Handle.Open (flushOpenFiles, stderr, stdout)
import GHC.IO.Handle.Write (hPutMessage)
import GHC.IORef
import System.Environment (getProgName)

runMainIO :: IO a -> IO ()
runMainIO program = (program >> flushEverything) `catchAny` finish

-- | Output that cannot be written is an error like any other: it is reported, and the run fails.
flushEverything :: IO ()
flushEverything = flushOpenFiles `finally` (flushIfOpen stdout >> flushIfOpen stderr)
  where
    flushIfOpen output = catchJust isClosed (hFlush output) return
    isClosed problem = if ioe_type problem == IllegalOperation then Just () else Nothing

flushStdHandles :: IO ()
flushStdHandles = mapM_ ignoringFailure [flushOpenFiles, hFlush stdout, hFlush stderr]

ignoringFailure :: IO () -> IO ()
ignoringFailure action = action `catchAny` \_ -> return ()

-- | Showing an exception may raise another, which is then the one reported.
finish :: SomeException -> IO ()
finish thrown = conclude `catchAny` finish
  where
    conclude
      | Just code <- fromException thrown = flushEverything >> setStatus (statusOf code)
      | Just problem <- fromException thrown, isBrokenPipe problem = flushStdHandles
      | Just StackOverflow <- fromException thrown = reportStackOverflow >> setStatus 2
      | Just HeapOverflow <- fromException thrown = reportHeapOverflow >> setStatus 251
      | Just UserInterrupt <- fromException thrown = flushStdHandles >> setStatus 130
      | otherwise = reportUncaught thrown >> flushStdHandles >> setStatus 1
    isBrokenPipe problem = ioe_type problem == ResourceVanished && ioe_handle problem == Just stdout

-- | A negative code names a signal, and gives the status that a shell would report for it.
statusOf :: ExitCode -> Int
statusOf ExitSuccess = 0
statusOf (ExitFailure code)
  | code >= 0 && code <= 255 = code
  | code < 0 && code > -128 = 128 - code
  | otherwise = 255

setStatus :: Int -> IO ()
setStatus (I# status) = IO (\s -> case setExitStatus# status s of s' -> (# s', () #))

-- | A thread that is killed or can never wake ends in silence.
childHandler :: SomeException -> IO ()
childHandler thrown = conclude `catchAny` childHandler
  where
    conclude
      | Just BlockedIndefinitelyOnMVar <- fromException thrown = return ()
      | Just BlockedIndefinitelyOnSTM <- fromException thrown = return ()
      | Just ThreadKilled <- fromException thrown = return ()
      | Just StackOverflow <- fromException thrown = reportStackOverflow
      | otherwise = reportUncaught thrown

reportStackOverflow, reportHeapOverflow :: IO ()
reportStackOverflow = complain "stack overflow: a thread's stack passed its limit; raise it with +RTS -K<size>"
reportHeapOverflow = complain "heap exhausted: the live data passed its limit; raise it with +RTS -M<size>"

reportUncaught :: SomeException -> IO ()
reportUncaught thrown = getUncaughtExceptionHandler >>= \report -> report thrown

complain :: String -> IO ()
complain message = do
  flushStdHandles
  name <- getProgName
  _ <- evaluate (foldr seq () message)
  ignoringFailure (hPutMessage stderr (name ++ ": " ++ message))

uncaughtExceptionHandler :: IORef (SomeException -> IO ())
uncaughtExceptionHandler = unsafePerformIO (newIORef (complain . show))
{-# NOINLINE uncaughtExceptionHandler #-}

getUncaughtExceptionHandler :: IO (SomeException -> IO ())
getUncaughtExceptionHandler = readIORef uncaughtExceptionHandler

setUncaughtExceptionHandler :: (SomeException -> IO ()) -> IO ()
setUncaughtExceptionHandler = writeIORef uncaughtExceptionHandler

nonTermination, blockedIndefinitelyOnMVar, blockedIndefinitelyOnSTM :: SomeException
nonTermination = toException NonTermination
blockedIndefinitelyOnMVar = toException BlockedIndefinitelyOnMVar
blockedIndefinitelyOnSTM = toException BlockedIndefinitelyOnSTM

nestedAtomically, stackOverflow, heapOverflow :: SomeException
nestedAtomically = toException NestedAtomically
stackOverflow = toException StackOverflow
heapOverflow = toException HeapOverflow
