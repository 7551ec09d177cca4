-- | Time as seconds since the start of 1970.
module Data.Time.Clock.POSIX
  (POSIXTime, posixDayLength, getPOSIXTime, getCurrentTime, posixSecondsToUTCTime, utcTimeToPOSIXSeconds) where

import Data.Time.Clock.Internal

type POSIXTime = NominalDiffTime

posixDayLength :: NominalDiffTime
posixDayLength = 86400
