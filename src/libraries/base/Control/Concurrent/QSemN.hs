-- | Semaphores from which any number of units can be taken at once. Waiters are served in turn.
module Control.Concurrent.QSemN (QSemN, newQSemN, waitQSemN, signalQSemN) where

import Control.Concurrent.MVar
import Control.Exception (mask_, onException, uninterruptibleMask_)

newtype QSemN = QSemN (MVar State)

-- | The free units and the queue of waiters: its front, and its back in reverse.
data State = State !Int [Waiter] [Waiter]

-- | The variable is filled by whichever comes first: the grant, or the waiter giving up.
data Waiter = Waiter !Int (MVar ())

newQSemN :: Int -> IO QSemN
newQSemN units
  | units < 0 = fail "newQSemN: Initial quantity must be non-negative"
  | otherwise = QSemN <$> newMVar (State units [] [])

waitQSemN :: QSemN -> Int -> IO ()
waitQSemN semaphore@(QSemN state) wanted = mask_ $ do
  State free front back <- takeMVar state
  if free >= wanted
    then putMVar state (State (free - wanted) front back)
    else do
      granted <- newEmptyMVar
      putMVar state (State free front (Waiter wanted granted : back))
      readMVar granted `onException` giveUp granted
  where
    giveUp granted = do
      inTime <- tryPutMVar granted ()
      signalQSemN semaphore (if inTime then 0 else wanted)

signalQSemN :: QSemN -> Int -> IO ()
signalQSemN (QSemN state) units = uninterruptibleMask_ $
  modifyMVar_ state (\(State free front back) -> serve (free + units) front back)

serve :: Int -> [Waiter] -> [Waiter] -> IO State
serve free [] [] = return (State free [] [])
serve free [] back = serve free (reverse back) []
serve free front@(Waiter wanted granted : rest) back
  | wanted <= free = do
      taken <- tryPutMVar granted ()
      serve (if taken then free - wanted else free) rest back
  | otherwise = do
      waiting <- isEmptyMVar granted
      if waiting then return (State free front back) else serve free rest back
