-- | The forms of ISO 8601.
module Data.Time.Format.ISO8601
  ( Format, formatShowM, formatShow, formatReadP, formatParseM, ISO8601 (..), iso8601Show, iso8601ParseM
  , FormatExtension (..), formatReadPExtension, parseFormatExtension
  , calendarFormat, yearMonthFormat, yearFormat, centuryFormat, ordinalDateFormat, weekDateFormat, yearWeekFormat
  , expandedCalendarFormat, expandedYearMonthFormat, expandedYearFormat, expandedCenturyFormat
  , expandedOrdinalDateFormat, expandedWeekDateFormat, expandedYearWeekFormat
  , timeOfDayFormat, hourMinuteFormat, hourFormat, withTimeDesignator, withUTCDesignator, timeOffsetFormat
  , timeOfDayAndOffsetFormat, localTimeFormat, zonedTimeFormat, utcTimeFormat, dayAndTimeFormat, timeAndOffsetFormat
  , durationDaysFormat, durationTimeFormat, alternativeDurationDaysFormat, alternativeDurationTimeFormat
  , intervalFormat, recurringIntervalFormat
  ) where

import Control.Monad (guard)
import Data.Fixed (Pico)
import Data.Time
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Format.Internal.Format
import Text.ParserCombinators.ReadP (ReadP, (+++))

class ISO8601 t where
  iso8601Format :: Format t

instance ISO8601 Day where iso8601Format = calendarFormat ExtendedFormat
instance ISO8601 TimeOfDay where iso8601Format = timeOfDayFormat ExtendedFormat
instance ISO8601 TimeZone where iso8601Format = timeOffsetFormat ExtendedFormat
instance ISO8601 LocalTime where iso8601Format = localTimeFormat iso8601Format iso8601Format
instance ISO8601 ZonedTime where iso8601Format = zonedTimeFormat iso8601Format iso8601Format ExtendedFormat
instance ISO8601 UTCTime where iso8601Format = utcTimeFormat iso8601Format iso8601Format
instance ISO8601 CalendarDiffDays where iso8601Format = durationDaysFormat
instance ISO8601 CalendarDiffTime where iso8601Format = durationTimeFormat

iso8601Show :: ISO8601 t => t -> String
iso8601Show = formatShow iso8601Format

iso8601ParseM :: (MonadFail m, ISO8601 t) => String -> m t
iso8601ParseM = formatParseM iso8601Format

-- | With separators, or without.
data FormatExtension = ExtendedFormat | BasicFormat

formatReadPExtension :: (FormatExtension -> Format t) -> ReadP t
formatReadPExtension format = formatReadP (format ExtendedFormat) +++ formatReadP (format BasicFormat)

parseFormatExtension :: MonadFail m => (FormatExtension -> Format t) -> String -> m t
parseFormatExtension = parseWhole . formatReadPExtension

dash, colon :: FormatExtension -> String
dash extension = ['-' | ExtendedFormat <- [extension]]
colon extension = [':' | ExtendedFormat <- [extension]]

digits :: Integral a => Int -> Format a
digits = whole Unsigned . Just

-- Days

yearFormat, centuryFormat :: Format Integer
yearFormat = whole IfNegative (Just 4)
centuryFormat = whole IfNegative (Just 2)

expandedYearFormat, expandedCenturyFormat :: Int -> Format Integer
expandedYearFormat = whole Always . Just
expandedCenturyFormat = expandedYearFormat

yearMonthFormat :: Format (Integer, Int)
yearMonthFormat = yearFormat <+> "-" +> digits 2

expandedYearMonthFormat :: Int -> Format (Integer, Int)
expandedYearMonthFormat width = expandedYearFormat width <+> "-" +> digits 2

yearWeekFormat :: FormatExtension -> Format (Integer, Int)
yearWeekFormat = weekAfter yearFormat

expandedYearWeekFormat :: Int -> FormatExtension -> Format (Integer, Int)
expandedYearWeekFormat = weekAfter . expandedYearFormat

calendarFormat, ordinalDateFormat, weekDateFormat :: FormatExtension -> Format Day
calendarFormat = dateAfter yearFormat
ordinalDateFormat = ordinalAfter yearFormat
weekDateFormat = weekDateAfter yearFormat

expandedCalendarFormat, expandedOrdinalDateFormat, expandedWeekDateFormat :: Int -> FormatExtension -> Format Day
expandedCalendarFormat = dateAfter . expandedYearFormat
expandedOrdinalDateFormat = ordinalAfter . expandedYearFormat
expandedWeekDateFormat = weekDateAfter . expandedYearFormat

weekAfter :: Format Integer -> FormatExtension -> Format (Integer, Int)
weekAfter year extension = year <+> dash extension +> "W" +> digits 2

dateAfter, ordinalAfter, weekDateAfter :: Format Integer -> FormatExtension -> Format Day
dateAfter year extension = inThree fromGregorianValid toGregorian (yearMonthDay year extension)
ordinalAfter year extension =
  partial (uncurry fromOrdinalDateValid) (Just . toOrdinalDate) (year <+> dash extension +> digits 3)
weekDateAfter year extension = inThree fromWeekDateValid toWeekDate (weekAfter year extension <+> dash extension +> digits 1)

yearMonthDay :: Integral a => Format Integer -> FormatExtension -> Format ((Integer, a), a)
yearMonthDay year extension = (year <+> dash extension +> digits 2) <+> dash extension +> digits 2

inThree :: (a -> b -> c -> Maybe t) -> (t -> (a, b, c)) -> Format ((a, b), c) -> Format t
inThree to from = partial (uncurry (uncurry to)) (\value -> case from value of (a, b, c) -> Just ((a, b), c))

-- Times

clockFace :: FormatExtension -> Format ((Int, Int), Pico)
clockFace extension = (digits 2 <+> colon extension +> digits 2) <+> colon extension +> decimal Unsigned (Just 2)

timeOfDayFormat, hourMinuteFormat :: FormatExtension -> Format TimeOfDay
timeOfDayFormat = inThree makeTimeOfDayValid (\(TimeOfDay hour minute second) -> (hour, minute, second)) . clockFace
hourMinuteFormat extension = partial (\(hour, minutes) -> afterMidnight (3600 * fromIntegral hour + 60 * minutes))
  (\(TimeOfDay hour minute second) -> Just (hour, fromIntegral minute + second / 60))
  (digits 2 <+> colon extension +> decimal Unsigned (Just 2))

hourFormat :: Format TimeOfDay
hourFormat = partial (afterMidnight . (* 3600)) (Just . (/ 3600) . realToFrac . timeOfDayToTime) (decimal Unsigned (Just 2))

afterMidnight :: Pico -> Maybe TimeOfDay
afterMidnight seconds = timeToTimeOfDay (realToFrac seconds) <$ guard (seconds < 86400)

withTimeDesignator, withUTCDesignator :: Format t -> Format t
withTimeDesignator = ("T" +>)
withUTCDesignator = (<+ "Z")

timeOffsetFormat :: FormatExtension -> Format TimeZone
timeOffsetFormat extension = total minutesToTimeZone timeZoneMinutes $ signed Always $
  total (\(hours, minutes) -> 60 * hours + minutes) (`divMod` 60) (digits 2 <+> colon extension +> digits 2)

timeAndOffsetFormat :: Format t -> FormatExtension -> Format (t, TimeZone)
timeAndOffsetFormat time extension = time <+> timeOffsetFormat extension

timeOfDayAndOffsetFormat :: FormatExtension -> Format (TimeOfDay, TimeZone)
timeOfDayAndOffsetFormat extension = timeAndOffsetFormat (timeOfDayFormat extension) extension

dayAndTimeFormat :: Format Day -> Format time -> Format (Day, time)
dayAndTimeFormat day time = day <+> "T" +> time

localTimeFormat :: Format Day -> Format TimeOfDay -> Format LocalTime
localTimeFormat day = total (uncurry LocalTime) (\(LocalTime date time) -> (date, time)) . dayAndTimeFormat day

zonedTimeFormat :: Format Day -> Format TimeOfDay -> FormatExtension -> Format ZonedTime
zonedTimeFormat day time =
  total (uncurry ZonedTime) (\(ZonedTime local zone) -> (local, zone)) . timeAndOffsetFormat (localTimeFormat day time)

utcTimeFormat :: Format Day -> Format TimeOfDay -> Format UTCTime
utcTimeFormat day = total (localTimeToUTC utc) (utcToLocalTime utc) . withUTCDesignator . localTimeFormat day

-- Durations and intervals

counting :: Integral a => String -> Format a
counting unit = omittingZero (whole IfNegative Nothing <+ unit)

asDays :: Format ((Integer, Integer), Integer) -> Format CalendarDiffDays
asDays = total (\((years, months'), days) -> CalendarDiffDays (12 * years + months') days)
  (\(CalendarDiffDays months' days) -> (months' `quotRem` 12, days))

daysInUnits :: Format CalendarDiffDays
daysInUnits = asDays ((counting "Y" <+> counting "M") <+> total addWeeks (0,) (counting "W" <+> counting "D"))
  where addWeeks (weeks, days) = 7 * weeks + days

asTime :: Format (CalendarDiffDays, ((Int, Int), Pico)) -> Format CalendarDiffTime
asTime = total joined parted
  where
    joined (days, ((hour, minute), second)) =
      calendarTimeDays days <> calendarTimeTime (daysAndTimeOfDayToTime 0 (TimeOfDay hour minute second))
    parted (CalendarDiffTime months' time) = case timeToDaysAndTimeOfDay time of
      (days, TimeOfDay hour minute second) -> (CalendarDiffDays months' days, ((hour, minute), second))

durationDaysFormat :: Format CalendarDiffDays
durationDaysFormat = "P" +> orNoDays daysInUnits

durationTimeFormat :: Format CalendarDiffTime
durationTimeFormat = "P" +> orNoDays (asTime (daysInUnits <+> Format write (formatReadP time +++ return ((0, 0), 0))))
  where
    time = "T" +> (counting "H" <+> counting "M") <+> omittingZero (decimal IfNegative Nothing <+ "S")
    write parts = if parts == ((0, 0), 0) then Just "" else formatShowM time parts

orNoDays :: Format t -> Format t
orNoDays format = format { formatShowM = fmap (\text -> if null text then "0D" else text) . formatShowM format }

alternativeDurationDaysFormat :: FormatExtension -> Format CalendarDiffDays
alternativeDurationDaysFormat = ("P" +>) . asDays . yearMonthDay (digits 4)

alternativeDurationTimeFormat :: FormatExtension -> Format CalendarDiffTime
alternativeDurationTimeFormat extension = asTime (alternativeDurationDaysFormat extension <+> "T" +> clockFace extension)

intervalFormat :: Format a -> Format b -> Format (a, b)
intervalFormat start end = start <+> "/" +> end

recurringIntervalFormat :: Format a -> Format b -> Format (Int, a, b)
recurringIntervalFormat start end =
  inThree (\n a b -> Just (n, a, b)) id (intervalFormat (intervalFormat ("R" +> whole Unsigned Nothing) start) end)
