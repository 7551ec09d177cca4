-- | Time as seconds since the start of 1970.
module Data.Time.Clock.POSIX
  ( POSIXTime, posixDayLength, getPOSIXTime, getCurrentTime, posixSecondsToUTCTime, utcTimeToPOSIXSeconds
  , systemToPOSIXTime
  ) where

import Data.Time.Clock.Internal
import Data.Time.Clock.System (SystemTime (..))

type POSIXTime = NominalDiffTime

posixDayLength :: NominalDiffTime
posixDayLength = 86400

systemToPOSIXTime :: SystemTime -> POSIXTime
systemToPOSIXTime (MkSystemTime seconds nanoseconds) = fromIntegral seconds + fromIntegral nanoseconds / 1e9
