-- | Unbounded transactional queues, with constant amortised cost.
module Control.Concurrent.STM.TQueue
  ( TQueue, newTQueue, newTQueueIO, readTQueue, tryReadTQueue, flushTQueue, peekTQueue, tryPeekTQueue
  , writeTQueue, unGetTQueue, isEmptyTQueue
  ) where

import Control.Applicative (optional)
import Control.Concurrent.STM.TVar
import Control.Monad (unless)
import Control.Monad.STM

-- | The front, and the back in reverse.
data TQueue a = TQueue !(TVar [a]) !(TVar [a])
  deriving (Eq)

newTQueue :: STM (TQueue a)
newTQueue = TQueue <$> newTVar [] <*> newTVar []

newTQueueIO :: IO (TQueue a)
newTQueueIO = TQueue <$> newTVarIO [] <*> newTVarIO []

writeTQueue, unGetTQueue :: TQueue a -> a -> STM ()
writeTQueue (TQueue _ back) x = readTVar back >>= \items -> writeTVar back (x : items)
unGetTQueue (TQueue front _) x = readTVar front >>= \items -> writeTVar front (x : items)

readTQueue, peekTQueue :: TQueue a -> STM a
readTQueue (TQueue front back) = readTVar front >>= \items -> case items of
  x : rest -> x <$ writeTVar front rest
  [] -> readTVar back >>= \later -> case reverse later of
    x : rest -> x <$ (writeTVar back [] >> writeTVar front rest)
    [] -> retry
peekTQueue queue = readTQueue queue >>= \x -> x <$ unGetTQueue queue x

tryReadTQueue, tryPeekTQueue :: TQueue a -> STM (Maybe a)
tryReadTQueue = optional . readTQueue
tryPeekTQueue = optional . peekTQueue

flushTQueue :: TQueue a -> STM [a]
flushTQueue (TQueue front back) = (\early late -> early ++ reverse late) <$> drain front <*> drain back
  where
    drain var = readTVar var >>= \items -> items <$ unless (null items) (writeTVar var [])

isEmptyTQueue :: TQueue a -> STM Bool
isEmptyTQueue (TQueue front back) =
  readTVar front >>= \items -> if null items then null <$> readTVar back else return False
