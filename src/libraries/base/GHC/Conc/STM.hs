{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Memory transactions and their variables.
module GHC.Conc.STM
  ( STM (..), atomically, retry, orElse, throwSTM, catchSTM, unsafeIOToSTM
  , TVar (..), newTVar, newTVarIO, readTVar, readTVarIO, writeTVar
  ) where

import GHC.Base (Alternative (..), IO (..), MonadPlus, ap, isTrue#, liftM, unIO)
import GHC.Exception
import GHC.IO (Trail (..), rethrow, throwIO)
import GHC.Prim

newtype STM a = STM (State# RealWorld -> (# State# RealWorld, a #))

unSTM :: STM a -> State# RealWorld -> (# State# RealWorld, a #)
unSTM (STM action) = action
{-# INLINE unSTM #-}

instance Functor STM where
  fmap = liftM

instance Applicative STM where
  pure x = STM (\s -> (# s, x #))
  (<*>) = ap
  first *> second = first >>= \_ -> second

instance Monad STM where
  action >>= next = STM (\s -> case unSTM action s of (# s', x #) -> unSTM (next x) s')

instance Alternative STM where
  empty = retry
  (<|>) = orElse

instance MonadPlus STM

atomically :: STM a -> IO a
atomically action = IO (\s -> atomically# (\s' -> unSTM action s') s)

retry :: STM a
retry = STM (\s -> retry# s)

orElse :: STM a -> STM a -> STM a
orElse first second = STM (\s -> catchRetry# (\s' -> unSTM first s') (\s' -> unSTM second s') s)

throwSTM :: Exception e => e -> STM a
throwSTM e = unsafeIOToSTM (throwIO e)

-- | The writes of the action are undone before the handler runs.
catchSTM :: Exception e => STM a -> (e -> STM a) -> STM a
catchSTM action handler = STM (\s -> catchSTM# (\s' -> unSTM action s') recover s)
  where
    recover thrown s = case takeTrail# s of
      (# s', trail #) -> unSTM (maybe (unsafeIOToSTM (rethrow thrown (Trail trail))) handler (fromException thrown)) s'

unsafeIOToSTM :: IO a -> STM a
unsafeIOToSTM action = STM (unIO action)

data TVar a = TVar (TVar# RealWorld a)

instance Eq (TVar a) where
  TVar a == TVar b = isTrue# (sameTVar# a b)

newTVar :: a -> STM (TVar a)
newTVar x = unsafeIOToSTM (newTVarIO x)

newTVarIO :: a -> IO (TVar a)
newTVarIO x = IO (\s -> case newTVar# x s of (# s', var #) -> (# s', TVar var #))

readTVar :: TVar a -> STM a
readTVar (TVar var) = STM (\s -> readTVar# var s)

readTVarIO :: TVar a -> IO a
readTVarIO (TVar var) = IO (\s -> readTVarIO# var s)

writeTVar :: TVar a -> a -> STM ()
writeTVar (TVar var) x = STM (\s -> case writeTVar# var x s of s' -> (# s', () #))
