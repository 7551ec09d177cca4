{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Mutable variables in IO, and their representation.
module GHC.IORef
  (IORef (..), newIORef, readIORef, writeIORef, atomicModifyIORef, atomicModifyIORef', atomicSwapIORef) where

import GHC.Base
import GHC.IO
import GHC.STRef

newtype IORef a = IORef (STRef RealWorld a)
  deriving (Eq)

newIORef :: a -> IO (IORef a)
newIORef x = stToIO (newSTRef x) >>= \ref -> return (IORef ref)
{-# INLINE newIORef #-}

readIORef :: IORef a -> IO a
readIORef (IORef ref) = stToIO (readSTRef ref)
{-# INLINE readIORef #-}

writeIORef :: IORef a -> a -> IO ()
writeIORef (IORef ref) x = stToIO (writeSTRef ref x)
{-# INLINE writeIORef #-}

-- | Stores the first half of the function's result before evaluating it, and then gives the evaluated pair.
exchange :: MutVar# RealWorld a -> (a -> (a, b)) -> IO (a, b)
exchange var f = IO (\s -> case readMutVar# var s of (# s', old #) -> attempt old s')
  where
    attempt old s =
      let outcome = f old
      in case casMutVar# var old (case outcome of (new, _) -> new) s of
           (# s', 0#, _ #) -> seq# outcome s'
           (# s', _, current #) -> attempt current s'

atomicModifyIORef, atomicModifyIORef' :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef (IORef (STRef var)) f = exchange var f >>= \(_, result) -> return result
atomicModifyIORef' (IORef (STRef var)) f = do
  (_, result) <- exchange var (\old -> case f old of outcome@(!_, _) -> outcome)
  evaluate result

atomicSwapIORef :: IORef a -> a -> IO a
atomicSwapIORef ref new = atomicModifyIORef ref (\old -> (new, old))
