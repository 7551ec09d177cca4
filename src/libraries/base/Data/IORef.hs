{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Mutable variables in IO.
module Data.IORef
  ( IORef, newIORef, readIORef, writeIORef, modifyIORef, modifyIORef'
  , atomicModifyIORef, atomicModifyIORef', atomicWriteIORef, mkWeakIORef
  ) where

import GHC.Base (IO (..), mkWeak#, unIO)
import GHC.IORef
import GHC.STRef
import GHC.Weak

modifyIORef, modifyIORef' :: IORef a -> (a -> a) -> IO ()
modifyIORef ref f = readIORef ref >>= \x -> writeIORef ref (f x)
modifyIORef' ref f = readIORef ref >>= \x -> writeIORef ref $! f x
{-# INLINE modifyIORef #-}
{-# INLINE modifyIORef' #-}

atomicWriteIORef :: IORef a -> a -> IO ()
atomicWriteIORef = writeIORef

mkWeakIORef :: IORef a -> IO () -> IO (Weak (IORef a))
mkWeakIORef ref@(IORef (STRef var)) finalizer =
  IO (\s -> case mkWeak# var ref (unIO finalizer) s of (# s', weak #) -> (# s', Weak weak #))
