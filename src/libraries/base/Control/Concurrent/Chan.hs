-- | Unbounded channels between threads.
module Control.Concurrent.Chan
  ( Chan, newChan, writeChan, readChan, dupChan, getChanContents, writeList2Chan
  ) where

import Control.Concurrent.MVar
import Control.Exception (mask_)
import System.IO.Unsafe (unsafeInterleaveIO)

-- | A linked list whose last cell is still empty, with the cell to read next and that last cell.
data Chan a = Chan !(MVar (Cell a)) !(MVar (Cell a))
  deriving Eq

type Cell a = MVar (Item a)

data Item a = Item a !(Cell a)

newChan :: IO (Chan a)
newChan = do
  cell <- newEmptyMVar
  Chan <$> newMVar cell <*> newMVar cell

writeChan :: Chan a -> a -> IO ()
writeChan (Chan _ end) x = mask_ $ do
  next <- newEmptyMVar
  cell <- takeMVar end
  putMVar cell (Item x next)
  putMVar end next

-- | The item stays in its cell, for the readers of duplicates.
readChan :: Chan a -> IO a
readChan (Chan start _) = modifyMVar start $ \cell -> do
  Item x next <- readMVar cell
  return (next, x)

dupChan :: Chan a -> IO (Chan a)
dupChan (Chan _ end) = do
  start <- readMVar end >>= newMVar
  return (Chan start end)

getChanContents :: Chan a -> IO [a]
getChanContents channel = unsafeInterleaveIO ((:) <$> readChan channel <*> getChanContents channel)

writeList2Chan :: Chan a -> [a] -> IO ()
writeList2Chan channel = mapM_ (writeChan channel)
