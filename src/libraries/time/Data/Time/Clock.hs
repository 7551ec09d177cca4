-- | The time of day, and spans of time.
module Data.Time.Clock
  ( UTCTime, NominalDiffTime, getCurrentTime, diffUTCTime, addUTCTime, nominalDay, nominalDiffTimeToSeconds
  , secondsToNominalDiffTime
  ) where

import Data.Fixed (Pico)
import Data.Time.Clock.Internal

diffUTCTime :: UTCTime -> UTCTime -> NominalDiffTime
diffUTCTime (UTCTime end) (UTCTime start) = end - start

addUTCTime :: NominalDiffTime -> UTCTime -> UTCTime
addUTCTime elapsed (UTCTime start) = UTCTime (start + elapsed)

nominalDay :: NominalDiffTime
nominalDay = 86400

nominalDiffTimeToSeconds :: NominalDiffTime -> Pico
nominalDiffTimeToSeconds (NominalDiffTime seconds) = seconds

secondsToNominalDiffTime :: Pico -> NominalDiffTime
secondsToNominalDiffTime = NominalDiffTime
