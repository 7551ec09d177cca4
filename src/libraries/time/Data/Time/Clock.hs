-- | The time of day, and spans of time.
module Data.Time.Clock
  ( UTCTime (..), NominalDiffTime, getCurrentTime, diffUTCTime, addUTCTime, nominalDay, nominalDiffTimeToSeconds
  , secondsToNominalDiffTime, DiffTime, secondsToDiffTime, picosecondsToDiffTime, diffTimeToPicoseconds
  , UniversalTime (..), getTime_resolution
  ) where

import Control.DeepSeq (NFData)
import Data.Data (Data)
import Data.Fixed (Fixed (..), Pico)
import Data.Time.Clock.Internal

diffUTCTime :: UTCTime -> UTCTime -> NominalDiffTime
diffUTCTime end start = utcTimeToPOSIXSeconds end - utcTimeToPOSIXSeconds start

addUTCTime :: NominalDiffTime -> UTCTime -> UTCTime
addUTCTime elapsed start = posixSecondsToUTCTime (utcTimeToPOSIXSeconds start + elapsed)

nominalDay :: NominalDiffTime
nominalDay = 86400

nominalDiffTimeToSeconds :: NominalDiffTime -> Pico
nominalDiffTimeToSeconds (NominalDiffTime seconds) = seconds

secondsToNominalDiffTime :: Pico -> NominalDiffTime
secondsToNominalDiffTime = NominalDiffTime

secondsToDiffTime, picosecondsToDiffTime :: Integer -> DiffTime
secondsToDiffTime = fromInteger
picosecondsToDiffTime = DiffTime . MkFixed

diffTimeToPicoseconds :: DiffTime -> Integer
diffTimeToPicoseconds (DiffTime (MkFixed picoseconds)) = picoseconds

-- | Days since 17 November 1858, by the Earth's turning.
newtype UniversalTime = ModJulianDate {getModJulianDate :: Rational}
  deriving (Eq, Ord, Data, NFData)

getTime_resolution :: DiffTime
getTime_resolution = 1e-9
