{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What happens around @main@ and at the bottom of every thread, and the values that the runtime itself needs.
module GHC.TopHandler
  ( runMainIO, runIO, runCallback, childHandler, flushStdHandles
  , getUncaughtExceptionHandler, setUncaughtExceptionHandler
  , nonTermination, blockedIndefinitelyOnMVar, blockedIndefinitelyOnSTM, nestedAtomically, stackOverflow, heapOverflow
  , immovable
  ) where

import Control.Exception.Base
import GHC.Base (IO (..), Int (..), exit#, reportFailure#, setExitStatus#)
import GHC.Foreign.Calls (callbackAction)
import GHC.IO (Trail (..), catchAny, catchTraced, unsafePerformIO)
import GHC.IO.Bytes (Name (..), encodeName)
import GHC.IO.Exception
import GHC.IO.Handle.Control (hFlush)
import GHC.IO.Handle.Open (flushOpenFiles, stderr, stdout)
import GHC.IO.Handle.Write (hPutMessage)
import GHC.IORef
import System.Environment (getProgName)

runMainIO :: IO a -> IO ()
runMainIO program = (program >> flushEverything) `catchTraced` finish setStatus

-- | An exception cannot pass through C, so it ends the program as it would in the main thread.
runCallback :: IO ()
runCallback = runIO callbackAction

-- | An exception that the action does not catch ends the program, from any thread.
runIO :: IO a -> IO a
runIO action = action `catchTraced` \thrown trail -> do
  status <- newIORef 0
  finish (\code -> writeIORef status code >> setStatus code) thrown trail
  readIORef status >>= \(I# code) -> IO (exit# code)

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
finish :: (Int -> IO ()) -> SomeException -> Trail -> IO ()
finish endWith thrown trail = conclude `catchTraced` finish endWith
  where
    conclude
      | Just code <- fromException thrown = flushEverything >> endWith (statusOf code)
      | Just problem <- fromException thrown, isBrokenPipe problem = flushStdHandles
      | Just UserInterrupt <- fromException thrown = flushStdHandles >> endWith 130
      | Just StackOverflow <- fromException thrown = endWith 2 >> report thrown trail
      | Just HeapOverflow <- fromException thrown = endWith 251 >> report thrown trail
      | otherwise = do
          endWith 1
          readIORef uncaughtExceptionHandler >>= mapM_ ($ thrown)
          report thrown trail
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
childHandler :: SomeException -> Trail -> IO ()
childHandler thrown trail = conclude `catchTraced` childHandler
  where
    conclude
      | Just BlockedIndefinitelyOnMVar <- fromException thrown = return ()
      | Just BlockedIndefinitelyOnSTM <- fromException thrown = return ()
      | Just ThreadKilled <- fromException thrown = return ()
      | Just StackOverflow <- fromException thrown = report thrown trail
      | otherwise = readIORef uncaughtExceptionHandler >>= maybe (report thrown trail) ($ thrown)

-- | In the order of the runtime's @FailureKind@.
data Failure = Uncaught | Assertion | StackExhausted | HeapExhausted | Deadlocked
  deriving Enum

report :: SomeException -> Trail -> IO ()
report thrown (Trail trail) = do
  flushStdHandles
  let (failure, message) = diagnose thrown
  Name text <- encodeName message
  case fromEnum failure of I# kind -> IO (\s -> case reportFailure# kind text trail s of s' -> (# s', () #))

diagnose :: SomeException -> (Failure, String)
diagnose thrown
  | Just (AssertionFailed text) <- fromException thrown = (Assertion, assertionText text)
  | Just StackOverflow <- fromException thrown =
      (StackExhausted, "stack overflow: a thread's stack passed its limit; raise it with +RTS -K<size>")
  | Just HeapOverflow <- fromException thrown =
      (HeapExhausted, "heap exhausted: the live data passed its limit; raise it with +RTS -M<size>")
  | Just BlockedIndefinitelyOnMVar <- fromException thrown = (Deadlocked, show thrown)
  | Just BlockedIndefinitelyOnSTM <- fromException thrown = (Deadlocked, show thrown)
  | Just NonTermination <- fromException thrown = (Deadlocked, show thrown)
  | otherwise = (Uncaught, show thrown)

-- | A program that catches a failed 'assert' sees GHC's text. The report words it as MPICH does.
assertionText :: String -> String
assertionText text = case lines text of
  "Assertion failed" : heading : site : callers
    | (lead, place) <- splitAt (length calledAt) site, lead == calledAt
    , (_, _ : _ : _ : _ : position) <- break (== ' ') (reverse place)  -- Without " in package:Module".
    , (_, _ : row) <- break (== ':') position
    , (line, _ : file) <- break (== ':') row ->
        "Assertion failed in file " ++ reverse file ++ " at line " ++ reverse line
          ++ if null callers then "" else concatMap ('\n' :) (heading : site : callers)
  _ -> text
  where
    calledAt = "  assert, called at "

complain :: String -> IO ()
complain message = do
  flushStdHandles
  name <- getProgName
  _ <- evaluate (foldr seq () message)
  ignoringFailure (hPutMessage stderr (name ++ ": " ++ message))

-- | The program's own, if it has set one.
uncaughtExceptionHandler :: IORef (Maybe (SomeException -> IO ()))
uncaughtExceptionHandler = unsafePerformIO (newIORef Nothing)
{-# NOINLINE uncaughtExceptionHandler #-}

getUncaughtExceptionHandler :: IO (SomeException -> IO ())
getUncaughtExceptionHandler = maybe (complain . show) id <$> readIORef uncaughtExceptionHandler

setUncaughtExceptionHandler :: (SomeException -> IO ()) -> IO ()
setUncaughtExceptionHandler = writeIORef uncaughtExceptionHandler . Just

nonTermination, blockedIndefinitelyOnMVar, blockedIndefinitelyOnSTM :: SomeException
nonTermination = toException NonTermination
blockedIndefinitelyOnMVar = toException BlockedIndefinitelyOnMVar
blockedIndefinitelyOnSTM = toException BlockedIndefinitelyOnSTM

nestedAtomically, stackOverflow, heapOverflow :: SomeException
nestedAtomically = toException NestedAtomically
stackOverflow = toException StackOverflow
heapOverflow = toException HeapOverflow

immovable :: SomeException
immovable = toException (ErrorCall "this value is on another rank and cannot leave it, as it holds something mutable")
