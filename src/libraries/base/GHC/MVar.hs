{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Variables that are full or empty, and their representation.
module GHC.MVar
  ( MVar (..), newEmptyMVar, newMVar, takeMVar, readMVar, putMVar, tryTakeMVar, tryReadMVar, tryPutMVar, isEmptyMVar
  , mkWeakMVar
  ) where

import GHC.Base
import GHC.Weak

data MVar a = MVar (MVar# RealWorld a)

instance Eq (MVar a) where
  MVar a == MVar b = isTrue# (sameMVar# a b)

newEmptyMVar :: IO (MVar a)
newEmptyMVar = IO (\s -> case newMVar# s of (# s', var #) -> (# s', MVar var #))

newMVar :: a -> IO (MVar a)
newMVar x = newEmptyMVar >>= \var -> putMVar var x >> return var

takeMVar, readMVar :: MVar a -> IO a
takeMVar (MVar var) = IO (\s -> takeMVar# var s)
readMVar (MVar var) = IO (\s -> readMVar# var s)

putMVar :: MVar a -> a -> IO ()
putMVar (MVar var) x = IO (\s -> case putMVar# var x s of s' -> (# s', () #))

tryTakeMVar, tryReadMVar :: MVar a -> IO (Maybe a)
tryTakeMVar (MVar var) = IO $ \s -> case tryTakeMVar# var s of
  (# s', 0#, _ #) -> (# s', Nothing #)
  (# s', _, x #) -> (# s', Just x #)
tryReadMVar (MVar var) = IO $ \s -> case tryReadMVar# var s of
  (# s', 0#, _ #) -> (# s', Nothing #)
  (# s', _, x #) -> (# s', Just x #)

tryPutMVar :: MVar a -> a -> IO Bool
tryPutMVar (MVar var) x = IO $ \s -> case tryPutMVar# var x s of
  (# s', 0# #) -> (# s', False #)
  (# s', _ #) -> (# s', True #)

isEmptyMVar :: MVar a -> IO Bool
isEmptyMVar (MVar var) = IO $ \s -> case isEmptyMVar# var s of
  (# s', 0# #) -> (# s', False #)
  (# s', _ #) -> (# s', True #)

mkWeakMVar :: MVar a -> IO () -> IO (Weak (MVar a))
mkWeakMVar box@(MVar var) finalizer =
  IO (\s -> case mkWeak# var box (unIO finalizer) s of (# s', weak #) -> (# s', Weak weak #))
