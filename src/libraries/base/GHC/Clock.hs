{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | A clock that never goes back.
module GHC.Clock (getMonotonicTime, getMonotonicTimeNSec) where

import Data.Word (Word64)
import GHC.Base (IO (..), Int (..), monotonicTime#)

getMonotonicTimeNSec :: IO Word64
getMonotonicTimeNSec = IO (\s -> case monotonicTime# s of (# s', time #) -> (# s', fromIntegral (I# time) #))

-- | In seconds.
getMonotonicTime :: IO Double
getMonotonicTime = (\nanoseconds -> fromIntegral nanoseconds / 1e9) <$> getMonotonicTimeNSec
