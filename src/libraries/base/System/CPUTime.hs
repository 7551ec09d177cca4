{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The processor time of this rank, in picoseconds.
module System.CPUTime (getCPUTime, cpuTimePrecision) where

import GHC.Base (IO (..), Int (..), cpuTime#)

getCPUTime :: IO Integer
getCPUTime = IO (\s -> case cpuTime# s of (# s', nanoseconds #) -> (# s', toInteger (I# nanoseconds) * 1000 #))

cpuTimePrecision :: Integer
cpuTimePrecision = 1000
