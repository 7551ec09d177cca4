-- | Time as the system's clock gives it.
module Data.Time.Clock.System
  ( SystemTime (..), getSystemTime, systemToUTCTime, utcToSystemTime, systemEpochDay, systemToTAITime
  , truncateSystemTimeLeapSecond
  ) where

import Control.DeepSeq (NFData (..))
import Data.Int (Int64)
import Data.Time.Calendar (Day)
import Data.Time.Clock.Internal
import Data.Time.Clock.TAI
import Data.Word (Word32)

data SystemTime = MkSystemTime {systemSeconds :: !Int64, systemNanoseconds :: !Word32}
  deriving (Eq, Ord, Show)

getSystemTime :: IO SystemTime
getSystemTime = utcToSystemTime <$> getCurrentTime

systemToUTCTime :: SystemTime -> UTCTime
systemToUTCTime (MkSystemTime seconds nanoseconds) = case posixSecondsToUTCTime (fromIntegral seconds) of
  UTCTime day time -> UTCTime day (time + fromIntegral nanoseconds / 1e9)

utcToSystemTime :: UTCTime -> SystemTime
utcToSystemTime moment = MkSystemTime (floor seconds) (floor ((seconds - fromInteger (floor seconds)) * 1e9))
  where seconds = utcTimeToPOSIXSeconds moment

systemEpochDay :: Day
systemEpochDay = epoch

systemToTAITime :: SystemTime -> AbsoluteTime
systemToTAITime (MkSystemTime seconds nanoseconds) =
  addAbsoluteTime (fromIntegral seconds + fromIntegral nanoseconds / 1e9) (taiNominalDayStart epoch)

truncateSystemTimeLeapSecond :: SystemTime -> SystemTime
truncateSystemTimeLeapSecond (MkSystemTime seconds nanoseconds) = MkSystemTime seconds (min 999999999 nanoseconds)

instance NFData SystemTime where
  rnf = (`seq` ())
