-- | Time zones, and the time on a wall clock.
module Data.Time.LocalTime
  ( TimeZone (..), utc, minutesToTimeZone, hoursToTimeZone, timeZoneOffsetString
  , TimeOfDay (..), midnight, midday, makeTimeOfDayValid, timeToTimeOfDay, timeOfDayToTime
  , timeToDaysAndTimeOfDay, daysAndTimeOfDayToTime, timeZoneOffsetString', ut1ToLocalTime, localTimeToUT1
  , utcToLocalTimeOfDay, localToUTCTimeOfDay, dayFractionToTimeOfDay, timeOfDayToDayFraction
  , LocalTime (..), utcToLocalTime, localTimeToUTC, addLocalTime, diffLocalTime
  , ZonedTime (..), utcToZonedTime, zonedTimeToUTC
  , CalendarDiffTime (..), calendarTimeDays, calendarTimeTime, scaleCalendarDiffTime
  , getTimeZone, getCurrentTimeZone, getZonedTime, utcToLocalZonedTime
  ) where

import Control.DeepSeq (NFData (..))
import Control.Monad (guard)
import Data.Fixed (Pico, divMod', showFixed)
import Data.Data (Data)
import Data.Time.Calendar
import Data.Time.Clock
import Data.Time.Clock.Internal
import Foreign
import Foreign.C

data TimeZone = TimeZone {timeZoneMinutes :: Int, timeZoneSummerOnly :: Bool, timeZoneName :: String}
  deriving (Eq, Ord, Data)

instance Show TimeZone where
  show zone = if null (timeZoneName zone) then timeZoneOffsetString zone else timeZoneName zone

utc :: TimeZone
utc = TimeZone 0 False "UTC"

minutesToTimeZone, hoursToTimeZone :: Int -> TimeZone
minutesToTimeZone minutes = TimeZone minutes False ""
hoursToTimeZone = minutesToTimeZone . (* 60)

timeZoneOffsetString :: TimeZone -> String
timeZoneOffsetString = timeZoneOffsetString' (Just '0')

-- | Given what to pad it with.
timeZoneOffsetString' :: Maybe Char -> TimeZone -> String
timeZoneOffsetString' filler (TimeZone minutes _ _) =
  (if minutes < 0 then '-' else '+') : foldMap (replicate (4 - length number)) filler ++ number
  where number = show (100 * (abs minutes `div` 60) + abs minutes `mod` 60)

midnight, midday :: TimeOfDay
midnight = TimeOfDay 0 0 0
midday = TimeOfDay 12 0 0

makeTimeOfDayValid :: Int -> Int -> Pico -> Maybe TimeOfDay
makeTimeOfDayValid hour minute second =
  TimeOfDay hour minute second <$ guard (hour `below` 24 && minute `below` 60 && second `below` 61)
  where
    below :: (Num a, Ord a) => a -> a -> Bool
    below x limit = x >= 0 && x < limit

timeOfDayToTime :: TimeOfDay -> DiffTime
timeOfDayToTime (TimeOfDay hour minute second) = DiffTime (fromIntegral (3600 * hour + 60 * minute) + second)

timeToDaysAndTimeOfDay :: NominalDiffTime -> (Integer, TimeOfDay)
timeToDaysAndTimeOfDay (NominalDiffTime seconds) = timeToTimeOfDay . DiffTime <$> seconds `divMod'` 86400

daysAndTimeOfDayToTime :: Integer -> TimeOfDay -> NominalDiffTime
daysAndTimeOfDayToTime days time = fromInteger days * nominalDay + realToFrac (timeOfDayToTime time)

-- | With the days that the date moves by.
utcToLocalTimeOfDay, localToUTCTimeOfDay :: TimeZone -> TimeOfDay -> (Integer, TimeOfDay)
utcToLocalTimeOfDay zone (TimeOfDay hour minute second) =
  case (60 * hour + minute + timeZoneMinutes zone) `divMod` 1440 of
    (days, minutes) -> (toInteger days, TimeOfDay (minutes `div` 60) (minutes `mod` 60) second)
localToUTCTimeOfDay = utcToLocalTimeOfDay . minutesToTimeZone . negate . timeZoneMinutes

dayFractionToTimeOfDay :: Rational -> TimeOfDay
dayFractionToTimeOfDay = timeToTimeOfDay . fromRational . (* 86400)

timeOfDayToDayFraction :: TimeOfDay -> Rational
timeOfDayToDayFraction time = toRational (timeOfDayToTime time) / 86400

data LocalTime = LocalTime {localDay :: Day, localTimeOfDay :: TimeOfDay}
  deriving (Eq, Ord, Data)

instance Show LocalTime where
  show (LocalTime day time) = show day ++ " " ++ show time

utcToLocalTime :: TimeZone -> UTCTime -> LocalTime
utcToLocalTime zone (UTCTime day time) = case utcToLocalTimeOfDay zone (timeToTimeOfDay time) of
  (days, local) -> LocalTime (addDays days day) local

localTimeToUTC :: TimeZone -> LocalTime -> UTCTime
localTimeToUTC zone (LocalTime day local) = case localToUTCTimeOfDay zone local of
  (days, time) -> UTCTime (addDays days day) (timeOfDayToTime time)

-- | At a longitude, in degrees east.
ut1ToLocalTime :: Rational -> UniversalTime -> LocalTime
ut1ToLocalTime longitude (ModJulianDate days) = case (days + longitude / 360) `divMod'` 1 of
  (day, fraction) -> LocalTime (ModifiedJulianDay day) (dayFractionToTimeOfDay fraction)

localTimeToUT1 :: Rational -> LocalTime -> UniversalTime
localTimeToUT1 longitude (LocalTime (ModifiedJulianDay day) time) =
  ModJulianDate (fromInteger day + timeOfDayToDayFraction time - longitude / 360)

instance Show UniversalTime where
  show = show . ut1ToLocalTime 0

addLocalTime :: NominalDiffTime -> LocalTime -> LocalTime
addLocalTime elapsed = utcToLocalTime utc . addUTCTime elapsed . localTimeToUTC utc

diffLocalTime :: LocalTime -> LocalTime -> NominalDiffTime
diffLocalTime end start = localTimeToUTC utc end `diffUTCTime` localTimeToUTC utc start

data ZonedTime = ZonedTime {zonedTimeToLocalTime :: LocalTime, zonedTimeZone :: TimeZone}
  deriving (Data)

instance Show ZonedTime where
  show (ZonedTime local zone) = show local ++ " " ++ show zone

utcToZonedTime :: TimeZone -> UTCTime -> ZonedTime
utcToZonedTime zone moment = ZonedTime (utcToLocalTime zone moment) zone

zonedTimeToUTC :: ZonedTime -> UTCTime
zonedTimeToUTC (ZonedTime local zone) = localTimeToUTC zone local

instance NFData TimeZone where rnf (TimeZone minutes isSummer name) = rnf (minutes, isSummer, name)
instance NFData LocalTime where rnf (LocalTime day time) = rnf (day, time)
instance NFData ZonedTime where rnf (ZonedTime local zone) = rnf (local, zone)

data CalendarDiffTime = CalendarDiffTime {ctMonths :: Integer, ctTime :: NominalDiffTime}
  deriving (Eq, Data)

instance Show CalendarDiffTime where
  show (CalendarDiffTime months (NominalDiffTime seconds)) = "P" ++ show months ++ "MT" ++ showFixed True seconds ++ "S"

instance Semigroup CalendarDiffTime where
  CalendarDiffTime a b <> CalendarDiffTime c d = CalendarDiffTime (a + c) (b + d)

instance Monoid CalendarDiffTime where
  mempty = CalendarDiffTime 0 0

calendarTimeDays :: CalendarDiffDays -> CalendarDiffTime
calendarTimeDays (CalendarDiffDays months days) = CalendarDiffTime months (fromInteger days * nominalDay)

calendarTimeTime :: NominalDiffTime -> CalendarDiffTime
calendarTimeTime = CalendarDiffTime 0

scaleCalendarDiffTime :: Integer -> CalendarDiffTime -> CalendarDiffTime
scaleCalendarDiffTime factor (CalendarDiffTime months time) =
  CalendarDiffTime (factor * months) (fromInteger factor * time)

-- The system's zone

foreign import ccall unsafe "tzset" c_tzset :: IO ()
foreign import ccall unsafe "localtime_r" c_localtime :: Ptr Int64 -> Ptr () -> IO (Ptr ())

-- | The offsets are those of tm_gmtoff, tm_isdst and tm_zone.
getTimeZone :: UTCTime -> IO TimeZone
getTimeZone moment = with (floor (utcTimeToPOSIXSeconds moment)) $ \seconds -> allocaBytes 56 $ \fields -> do
  c_tzset
  _ <- throwErrnoIfNull "getTimeZone" (c_localtime seconds fields)
  TimeZone <$> ((`div` 60) <$> peekByteOff fields 40) <*> ((> (0 :: CInt)) <$> peekByteOff fields 32)
    <*> (peekByteOff fields 48 >>= peekCString)

getCurrentTimeZone :: IO TimeZone
getCurrentTimeZone = getCurrentTime >>= getTimeZone

utcToLocalZonedTime :: UTCTime -> IO ZonedTime
utcToLocalZonedTime moment = (`utcToZonedTime` moment) <$> getTimeZone moment

getZonedTime :: IO ZonedTime
getZonedTime = getCurrentTime >>= utcToLocalZonedTime
