{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Variables that transactions share.
module Control.Concurrent.STM.TVar
  ( TVar, newTVar, newTVarIO, readTVar, readTVarIO, writeTVar, modifyTVar, modifyTVar', stateTVar, swapTVar
  , registerDelay, mkWeakTVar
  ) where

import GHC.Base (IO (..), mkWeak#, unIO)
import GHC.Conc
import GHC.Weak (Weak (..))

modifyTVar, modifyTVar' :: TVar a -> (a -> a) -> STM ()
modifyTVar var f = readTVar var >>= \x -> writeTVar var (f x)
modifyTVar' var f = readTVar var >>= \x -> writeTVar var $! f x

stateTVar :: TVar s -> (s -> (a, s)) -> STM a
stateTVar var f = do
  old <- readTVar var
  let (result, new) = f old
  result <$ writeTVar var new

swapTVar :: TVar a -> a -> STM a
swapTVar var new = readTVar var <* writeTVar var new

mkWeakTVar :: TVar a -> IO () -> IO (Weak (TVar a))
mkWeakTVar var@(TVar key) finalizer =
  IO (\s -> case mkWeak# key var (unIO finalizer) s of (# s', weak #) -> (# s', Weak weak #))
