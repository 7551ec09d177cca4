-- | Variables that are full or empty, on which threads wait in turn.
module Control.Concurrent.MVar
  ( MVar, newEmptyMVar, newMVar, takeMVar, putMVar, readMVar, swapMVar, tryTakeMVar, tryPutMVar, tryReadMVar
  , isEmptyMVar, withMVar, withMVarMasked, modifyMVar_, modifyMVar, modifyMVarMasked_, modifyMVarMasked, mkWeakMVar
  ) where

import GHC.IO
import GHC.MVar

swapMVar :: MVar a -> a -> IO a
swapMVar var new = mask_ (takeMVar var <* putMVar var new)

withMVar, withMVarMasked :: MVar a -> (a -> IO b) -> IO b
withMVar var = bracket (takeMVar var) (putMVar var)
withMVarMasked var = mask_ . withMVar var

modifyMVar_, modifyMVarMasked_ :: MVar a -> (a -> IO a) -> IO ()
modifyMVar_ var change = mask $ \restore -> do
  old <- takeMVar var
  new <- restore (change old) `onException` putMVar var old
  putMVar var new
modifyMVarMasked_ var = mask_ . modifyMVar_ var

modifyMVar, modifyMVarMasked :: MVar a -> (a -> IO (a, b)) -> IO b
modifyMVar var change = mask $ \restore -> do
  old <- takeMVar var
  (new, result) <- restore (change old >>= evaluate) `onException` putMVar var old
  putMVar var new
  return result
modifyMVarMasked var = mask_ . modifyMVar var
