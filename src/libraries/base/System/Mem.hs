{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Asking for a collection.
module System.Mem (performGC, performMajorGC, performMinorGC) where

import GHC.Base (IO (..), performGC#, performMinorGC#)

performGC, performMajorGC, performMinorGC :: IO ()
performGC = performMajorGC
performMajorGC = IO (\s -> case performGC# s of s' -> (# s', () #))
performMinorGC = IO (\s -> case performMinorGC# s of s' -> (# s', () #))
