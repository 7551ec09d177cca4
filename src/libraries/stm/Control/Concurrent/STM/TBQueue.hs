-- | Transactional queues whose writers wait while they are full.
module Control.Concurrent.STM.TBQueue
  ( TBQueue, newTBQueue, newTBQueueIO, readTBQueue, tryReadTBQueue, flushTBQueue, peekTBQueue, tryPeekTBQueue
  , writeTBQueue, unGetTBQueue, lengthTBQueue, isEmptyTBQueue, isFullTBQueue
  ) where

import Control.Applicative (optional)
import Control.Concurrent.STM.TQueue
import Control.Concurrent.STM.TVar
import Control.Monad (unless)
import Control.Monad.STM
import Numeric.Natural (Natural)

-- | The limit, the present length, and the items.
data TBQueue a = TBQueue !Natural !(TVar Natural) !(TQueue a)
  deriving (Eq)

newTBQueue :: Natural -> STM (TBQueue a)
newTBQueue limit = TBQueue limit <$> newTVar 0 <*> newTQueue

newTBQueueIO :: Natural -> IO (TBQueue a)
newTBQueueIO limit = TBQueue limit <$> newTVarIO 0 <*> newTQueueIO

-- | Waits for room for one more item, and gives the queue to put it in.
reserve :: TBQueue a -> STM (TQueue a)
reserve (TBQueue limit count items) = do
  held <- readTVar count
  check (held < limit)
  items <$ (writeTVar count $! held + 1)

writeTBQueue, unGetTBQueue :: TBQueue a -> a -> STM ()
writeTBQueue queue x = reserve queue >>= (`writeTQueue` x)
unGetTBQueue queue x = reserve queue >>= (`unGetTQueue` x)

readTBQueue, peekTBQueue :: TBQueue a -> STM a
readTBQueue (TBQueue _ count items) = readTQueue items <* modifyTVar' count (subtract 1)
peekTBQueue (TBQueue _ _ items) = peekTQueue items

tryReadTBQueue, tryPeekTBQueue :: TBQueue a -> STM (Maybe a)
tryReadTBQueue = optional . readTBQueue
tryPeekTBQueue = optional . peekTBQueue

flushTBQueue :: TBQueue a -> STM [a]
flushTBQueue (TBQueue _ count items) = flushTQueue items >>= \taken -> taken <$ unless (null taken) (writeTVar count 0)

lengthTBQueue :: TBQueue a -> STM Natural
lengthTBQueue (TBQueue _ count _) = readTVar count

isEmptyTBQueue, isFullTBQueue :: TBQueue a -> STM Bool
isEmptyTBQueue queue = (== 0) <$> lengthTBQueue queue
isFullTBQueue (TBQueue limit count _) = (>= limit) <$> readTVar count
