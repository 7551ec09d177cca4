{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Moments and the spans between them.
module Data.Time.Clock.Internal where

import Control.DeepSeq (NFData (..))
import Data.Data (Data)
import Data.Fixed
import Data.Time.Calendar
import GHC.Base (IO (..), Int (..), realTime#)
import Text.Printf (printf)

-- | Both are in seconds. The nominal one takes no account of leap seconds.
newtype NominalDiffTime = NominalDiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac, Data, NFData)

newtype DiffTime = DiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac, Data, NFData)

instance Show NominalDiffTime where
  show (NominalDiffTime seconds) = showFixed True seconds ++ "s"

instance Show DiffTime where
  show (DiffTime seconds) = show (NominalDiffTime seconds)

data UTCTime = UTCTime {utctDay :: Day, utctDayTime :: DiffTime}
  deriving (Eq, Ord, Data)

instance NFData UTCTime where
  rnf (UTCTime day time) = rnf (day, time)

instance Show UTCTime where
  show (UTCTime day time) = show day ++ " " ++ show (timeToTimeOfDay time) ++ " UTC"

data TimeOfDay = TimeOfDay {todHour :: Int, todMin :: Int, todSec :: Pico}
  deriving (Eq, Ord, Data)

instance NFData TimeOfDay where
  rnf (TimeOfDay hour minute second) = rnf (hour, minute, second)

instance Show TimeOfDay where
  show (TimeOfDay hour minute second) = printf "%02d:%02d:%s%s" hour minute ['0' | second < 10] (showFixed True second)

-- | Time past a whole day is a leap second.
timeToTimeOfDay :: DiffTime -> TimeOfDay
timeToTimeOfDay (DiffTime seconds) =
  TimeOfDay (minutes `div` 60) (minutes `mod` 60) (seconds - 60 * fromIntegral minutes)
  where minutes = min 1439 (seconds `div'` 60)

-- | From and to the seconds since the start of 1970.
posixSecondsToUTCTime :: NominalDiffTime -> UTCTime
posixSecondsToUTCTime (NominalDiffTime seconds) = case seconds `divMod'` 86400 of
  (days, rest) -> UTCTime (addDays days epoch) (DiffTime rest)

utcTimeToPOSIXSeconds :: UTCTime -> NominalDiffTime
utcTimeToPOSIXSeconds (UTCTime day (DiffTime time)) =
  NominalDiffTime (fromInteger (86400 * diffDays day epoch) + min 86400 time)

epoch :: Day
epoch = ModifiedJulianDay 40587

getPOSIXTime :: IO NominalDiffTime
getPOSIXTime = IO $ \s -> case realTime# s of
  (# s', nanoseconds #) -> (# s', NominalDiffTime (MkFixed (1000 * toInteger (I# nanoseconds))) #)

getCurrentTime :: IO UTCTime
getCurrentTime = posixSecondsToUTCTime <$> getPOSIXTime
