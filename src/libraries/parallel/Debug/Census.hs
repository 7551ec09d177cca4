{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Naming the phases of a program in its profile.
module Debug.Census (census, mark) where

import Control.Parallel.MPI.Collective (meetForCensus)
import GHC.Base
import GHC.IO.Bytes (Name (..), encodeName)

-- | Every rank that runs @main@ must call it. They wait for each other, and then each takes a census.
census :: String -> IO ()
census label = do
  Name bytes <- encodeName label
  meetForCensus
  IO (\s -> case jobCensus# bytes s of s' -> (# s', () #))

-- | Labels this moment of the timeline. It waits for no other rank, and takes no census.
mark :: String -> IO ()
mark label = do
  Name bytes <- encodeName label
  IO (\s -> case markTimeline# bytes s of s' -> (# s', () #))
