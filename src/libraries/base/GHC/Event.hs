-- | Events on descriptors, and timers. As in a program that GHC links without @-threaded@, there is no event manager.
module GHC.Event
  ( Event, evtRead, evtWrite, Lifetime (..), EventManager, getSystemEventManager
  , TimerManager, getSystemTimerManager, TimeoutKey, TimeoutCallback, registerTimeout, updateTimeout, unregisterTimeout
  ) where

import Control.Concurrent
import Control.Monad (when)
import Data.IORef
import Data.List (intercalate)

-- | Whether it is for reading, and for writing.
data Event = Event !Bool !Bool
  deriving (Eq)

instance Show Event where
  show (Event toRead toWrite) = "[" ++ intercalate "," (["evtRead" | toRead] ++ ["evtWrite" | toWrite]) ++ "]"

instance Semigroup Event where
  Event a b <> Event c d = Event (a || c) (b || d)

instance Monoid Event where
  mempty = Event False False

evtRead, evtWrite :: Event
evtRead = Event True False
evtWrite = Event False True

data Lifetime = OneShot | MultiShot
  deriving (Eq, Show)

instance Semigroup Lifetime where
  OneShot <> other = other
  MultiShot <> _ = MultiShot

instance Monoid Lifetime where
  mempty = OneShot

data EventManager

getSystemEventManager :: IO (Maybe EventManager)
getSystemEventManager = return Nothing

-- | Each timer is a sleeping thread.
data TimerManager = TimerManager

getSystemTimerManager :: IO TimerManager
getSystemTimerManager = return TimerManager

type TimeoutCallback = IO ()

-- | With the one thread that may run the callback: none, once that has been run or called off.
data TimeoutKey = TimeoutKey TimeoutCallback (IORef (Maybe ThreadId))

instance Eq TimeoutKey where
  TimeoutKey _ a == TimeoutKey _ b = a == b

registerTimeout :: TimerManager -> Int -> TimeoutCallback -> IO TimeoutKey
registerTimeout _ delay callback = do
  key@(TimeoutKey _ owner) <- TimeoutKey callback <$> newIORef Nothing
  key <$ startTimer key delay (writeIORef owner . Just)

updateTimeout :: TimerManager -> TimeoutKey -> Int -> IO ()
updateTimeout _ key@(TimeoutKey _ owner) delay =
  startTimer key delay (\thread -> atomicModifyIORef' owner (\old -> (thread <$ old, old)) >>= mapM_ killThread)

unregisterTimeout :: TimerManager -> TimeoutKey -> IO ()
unregisterTimeout _ (TimeoutKey _ owner) = atomicModifyIORef' owner (Nothing,) >>= mapM_ killThread

startTimer :: TimeoutKey -> Int -> (ThreadId -> IO ()) -> IO ()
startTimer (TimeoutKey callback owner) delay record = do
  recorded <- newEmptyMVar
  thread <- forkIO $ do
    self <- takeMVar recorded
    threadDelay delay
    isDue <- atomicModifyIORef' owner (\now -> if now == Just self then (Nothing, True) else (now, False))
    when isDue callback
  record thread
  putMVar recorded thread
