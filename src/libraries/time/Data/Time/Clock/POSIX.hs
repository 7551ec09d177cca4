-- | Time as seconds since the start of 1970.
module Data.Time.Clock.POSIX
  (POSIXTime, getPOSIXTime, getCurrentTime, posixSecondsToUTCTime, utcTimeToPOSIXSeconds) where

import Data.Time.Clock.Internal

type POSIXTime = NominalDiffTime

getPOSIXTime :: IO POSIXTime
getPOSIXTime = utcTimeToPOSIXSeconds <$> getCurrentTime

posixSecondsToUTCTime :: POSIXTime -> UTCTime
posixSecondsToUTCTime = UTCTime

utcTimeToPOSIXSeconds :: UTCTime -> POSIXTime
utcTimeToPOSIXSeconds (UTCTime elapsed) = elapsed
