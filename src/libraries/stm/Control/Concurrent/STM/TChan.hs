-- | Unbounded transactional channels, which may have several readers that each see every item.
module Control.Concurrent.STM.TChan
  ( TChan, newTChan, newTChanIO, newBroadcastTChan, newBroadcastTChanIO, dupTChan, cloneTChan
  , readTChan, tryReadTChan, peekTChan, tryPeekTChan, writeTChan, unGetTChan, isEmptyTChan
  ) where

import Control.Applicative (optional)
import Data.Maybe (isNothing)
import GHC.Conc

-- | A linked list, with the cell to read next and its last cell, which is always 'Vacant'.
data TChan a = TChan !(TVar (Cell a)) !(TVar (Cell a))
  deriving (Eq)

type Cell a = TVar (Item a)

data Item a = Vacant | Item a !(Cell a)

newTChan, newBroadcastTChan :: STM (TChan a)
newTChan = newTVar Vacant >>= \cell -> TChan <$> newTVar cell <*> newTVar cell
newBroadcastTChan = TChan <$> newTVar writeOnly <*> (newTVar Vacant >>= newTVar)

newTChanIO, newBroadcastTChanIO :: IO (TChan a)
newTChanIO = newTVarIO Vacant >>= \cell -> TChan <$> newTVarIO cell <*> newTVarIO cell
newBroadcastTChanIO = TChan <$> newTVarIO writeOnly <*> (newTVarIO Vacant >>= newTVarIO)

-- | A broadcast channel has no reader of its own, so items that no duplicate wants are garbage.
writeOnly :: Cell a
writeOnly = errorWithoutStackTrace "a broadcast TChan cannot be read: read from a dupTChan of it"

-- | A duplicate starts empty; a clone starts with the items that are waiting.
dupTChan, cloneTChan :: TChan a -> STM (TChan a)
dupTChan (TChan _ end) = (`TChan` end) <$> (readTVar end >>= newTVar)
cloneTChan (TChan start end) = (`TChan` end) <$> (readTVar start >>= newTVar)

writeTChan, unGetTChan :: TChan a -> a -> STM ()
writeTChan (TChan _ end) x = do
  cell <- readTVar end
  next <- newTVar Vacant
  writeTVar cell $! Item x next
  writeTVar end next
unGetTChan (TChan start _) x = readTVar start >>= newTVar . Item x >>= writeTVar start

withFirst :: TChan a -> (a -> Cell a -> STM b) -> STM b
withFirst (TChan start _) use = readTVar start >>= readTVar >>= \item -> case item of
  Item x next -> use x next
  Vacant -> retry

readTChan, peekTChan :: TChan a -> STM a
readTChan channel@(TChan start _) = withFirst channel (\x next -> x <$ writeTVar start next)
peekTChan channel = withFirst channel (\x _ -> return x)

tryReadTChan, tryPeekTChan :: TChan a -> STM (Maybe a)
tryReadTChan = optional . readTChan
tryPeekTChan = optional . peekTChan

isEmptyTChan :: TChan a -> STM Bool
isEmptyTChan channel = isNothing <$> tryPeekTChan channel
