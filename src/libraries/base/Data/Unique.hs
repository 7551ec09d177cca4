-- | Values that differ from all others made in the same process.
module Data.Unique (Unique, newUnique, hashUnique) where

import Data.IORef
import System.IO.Unsafe (unsafePerformIO)

newtype Unique = Unique Int
  deriving (Eq, Ord)

lastIssued :: IORef Int
lastIssued = unsafePerformIO (newIORef 0)
{-# NOINLINE lastIssued #-}

newUnique :: IO Unique
newUnique = atomicModifyIORef' lastIssued (\n -> (n + 1, Unique (n + 1)))

hashUnique :: Unique -> Int
hashUnique (Unique n) = n
