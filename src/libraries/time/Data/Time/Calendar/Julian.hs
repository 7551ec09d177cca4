-- | Days of the Julian calendar, in which every fourth year is a leap year.
module Data.Time.Calendar.Julian
  ( toJulianYearAndDay, fromJulianYearAndDay, fromJulianYearAndDayValid, showJulianYearAndDay, isJulianLeapYear
  , toJulian, fromJulian, fromJulianValid, showJulian, julianMonthLength
  , addJulianMonthsClip, addJulianMonthsRollOver, addJulianYearsClip, addJulianYearsRollOver
  , addJulianDurationClip, addJulianDurationRollOver, diffJulianDurationClip, diffJulianDurationRollOver
  ) where

import Control.Monad (guard)
import Data.Time.Calendar
import Data.Time.Calendar.Internal.Months
import Data.Time.Calendar.MonthDay
import Text.Printf (printf)

isJulianLeapYear :: Integer -> Bool
isJulianLeapYear year = year `mod` 4 == 0

julianMonthLength :: Integer -> Int -> Int
julianMonthLength = monthLength . isJulianLeapYear

fromJulianYearAndDay :: Integer -> Int -> Day
fromJulianYearAndDay year number = ModifiedJulianDay (1461 * (year - 1) `div` 4 + toInteger inYear - 678578)
  where inYear = max 1 (min (if isJulianLeapYear year then 366 else 365) number)

toJulianYearAndDay :: Day -> (Integer, Int)
toJulianYearAndDay day = (year, 1 + fromInteger (day `diffDays` fromJulianYearAndDay year 1))
  where year = 1 + (4 * (toModifiedJulianDay day + 678577) + 3) `div` 1461

fromJulianYearAndDayValid :: Integer -> Int -> Maybe Day
fromJulianYearAndDayValid year number = day <$ guard (toJulianYearAndDay day == (year, number))
  where day = fromJulianYearAndDay year number

showJulianYearAndDay :: Day -> String
showJulianYearAndDay day = case toJulianYearAndDay day of
  (year, number) -> printf "%s%04d-%03d" ['-' | year < 0] (abs year) number

toJulian :: Day -> (Integer, Int, Int)
toJulian day = case toJulianYearAndDay day of
  (year, number) -> uncurry (year,,) (dayOfYearToMonthAndDay (isJulianLeapYear year) number)

fromJulian :: Integer -> Int -> Int -> Day
fromJulian year month = fromJulianYearAndDay year . monthAndDayToDayOfYear (isJulianLeapYear year) month

fromJulianValid :: Integer -> Int -> Int -> Maybe Day
fromJulianValid year month = fmap (fromJulianYearAndDay year) . monthAndDayToDayOfYearValid (isJulianLeapYear year) month

showJulian :: Day -> String
showJulian = showDate . toJulian

julian :: Calendar Day
julian = Calendar toJulian fromJulian

addJulianMonthsClip, addJulianMonthsRollOver, addJulianYearsClip, addJulianYearsRollOver :: Integer -> Day -> Day
addJulianMonthsClip = addMonthsClip julian
addJulianMonthsRollOver = addMonthsRollOver julian
addJulianYearsClip = addJulianMonthsClip . (* 12)
addJulianYearsRollOver = addJulianMonthsRollOver . (* 12)

addJulianDurationClip, addJulianDurationRollOver :: CalendarDiffDays -> Day -> Day
addJulianDurationClip (CalendarDiffDays months days) = addDays days . addJulianMonthsClip months
addJulianDurationRollOver (CalendarDiffDays months days) = addDays days . addJulianMonthsRollOver months

diffJulianDurationClip, diffJulianDurationRollOver :: Day -> Day -> CalendarDiffDays
diffJulianDurationClip end = uncurry CalendarDiffDays . difference julian addMonthsClip end
diffJulianDurationRollOver end = uncurry CalendarDiffDays . difference julian addMonthsRollOver end
