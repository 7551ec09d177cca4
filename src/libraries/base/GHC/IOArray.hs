-- | Mutable arrays of boxed values, in IO.
module GHC.IOArray
  ( IOArray (..), newIOArray, boundsIOArray, readIOArray, writeIOArray, unsafeReadIOArray, unsafeWriteIOArray
  ) where

import GHC.Arr
import GHC.Base (RealWorld)
import GHC.IO (stToIO)

newtype IOArray i e = IOArray (STArray RealWorld i e)
  deriving (Eq)

newIOArray :: Ix i => (i, i) -> e -> IO (IOArray i e)
newIOArray limits initial = IOArray <$> stToIO (newSTArray limits initial)

boundsIOArray :: IOArray i e -> (i, i)
boundsIOArray (IOArray items) = boundsSTArray items

readIOArray :: Ix i => IOArray i e -> i -> IO e
readIOArray (IOArray items) i = stToIO (readSTArray items i)

writeIOArray :: Ix i => IOArray i e -> i -> e -> IO ()
writeIOArray (IOArray items) i x = stToIO (writeSTArray items i x)

unsafeReadIOArray :: IOArray i e -> Int -> IO e
unsafeReadIOArray (IOArray items) i = stToIO (unsafeReadSTArray items i)

unsafeWriteIOArray :: IOArray i e -> Int -> e -> IO ()
unsafeWriteIOArray (IOArray items) i x = stToIO (unsafeWriteSTArray items i x)
