{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Mutable variables of a state thread, and their representation.
module GHC.STRef (STRef (..), newSTRef, readSTRef, writeSTRef) where

import GHC.Base
import GHC.ST

data STRef s a = STRef (MutVar# s a)

instance Eq (STRef s a) where
  STRef a == STRef b = isTrue# (sameMutVar# a b)

newSTRef :: a -> ST s (STRef s a)
newSTRef x = ST (\s -> case newMutVar# x s of (# s', var #) -> (# s', STRef var #))
{-# INLINE newSTRef #-}

readSTRef :: STRef s a -> ST s a
readSTRef (STRef var) = ST (\s -> readMutVar# var s)
{-# INLINE readSTRef #-}

writeSTRef :: STRef s a -> a -> ST s ()
writeSTRef (STRef var) x = ST (\s -> case writeMutVar# var x s of s' -> (# s', () #))
{-# INLINE writeSTRef #-}
