{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | What one thread can ask about another or do to it.
module GHC.Conc.Thread
  ( ThreadId (..), myThreadId, throwTo, killThread, yield, threadDelay, labelThread, mkWeakThreadId
  , ThreadStatus (..), BlockReason (..), threadStatus
  ) where

import GHC.Base
import GHC.Exception
import GHC.IO.Bytes
import GHC.IO.Exception
import GHC.Show
import GHC.Weak

data ThreadId = ThreadId ThreadId#

number :: ThreadId -> Int
number (ThreadId thread) = I# (threadNumber# thread)

instance Eq ThreadId where
  a == b = number a == number b

instance Ord ThreadId where
  compare a b = compare (number a) (number b)

instance Show ThreadId where
  showsPrec _ thread = showString "ThreadId " . shows (number thread)

myThreadId :: IO ThreadId
myThreadId = IO (\s -> case myThreadId# s of (# s', thread #) -> (# s', ThreadId thread #))

throwTo :: Exception e => ThreadId -> e -> IO ()
throwTo (ThreadId thread) e = IO (\s -> case killThread# thread (toException e) s of s' -> (# s', () #))

killThread :: ThreadId -> IO ()
killThread thread = throwTo thread ThreadKilled

yield :: IO ()
yield = IO (\s -> case yield# s of s' -> (# s', () #))

threadDelay :: Int -> IO ()
threadDelay (I# microseconds) = IO (\s -> case delay# microseconds s of s' -> (# s', () #))

-- | A profile names the thread's roots by the label.
labelThread :: ThreadId -> String -> IO ()
labelThread (ThreadId thread) label = do
  Name bytes <- encodeName label
  IO (\s -> case labelThread# thread bytes s of s' -> (# s', () #))

mkWeakThreadId :: ThreadId -> IO (Weak ThreadId)
mkWeakThreadId box@(ThreadId thread) =
  IO (\s -> case mkWeakNoFinalizer# thread box s of (# s', weak #) -> (# s', Weak weak #))

data ThreadStatus = ThreadRunning | ThreadFinished | ThreadBlocked BlockReason | ThreadDied
  deriving (Eq, Ord, Show)

data BlockReason
  = BlockedOnMVar | BlockedOnBlackHole | BlockedOnException | BlockedOnSTM | BlockedOnForeignCall | BlockedOnOther
  deriving (Eq, Ord, Show)

threadStatus :: ThreadId -> IO ThreadStatus
threadStatus (ThreadId thread) = IO (\s -> case threadStatus# thread s of (# s', code #) -> (# s', decode code #))
  where
    decode code = case code of
      0# -> ThreadRunning
      1# -> ThreadFinished
      2# -> ThreadDied
      3# -> ThreadBlocked BlockedOnMVar
      4# -> ThreadBlocked BlockedOnBlackHole
      5# -> ThreadBlocked BlockedOnException
      6# -> ThreadBlocked BlockedOnSTM
      _ -> ThreadBlocked BlockedOnOther
