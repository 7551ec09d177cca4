-- | Days of the Gregorian calendar.
module Data.Time.Calendar
  ( Day (..), addDays, diffDays, toGregorian, fromGregorian, fromGregorianValid, showGregorian, gregorianMonthLength
  , isLeapYear, DayOfWeek (..), dayOfWeek
  , addGregorianMonthsClip, addGregorianMonthsRollOver, addGregorianYearsClip, addGregorianYearsRollOver
  , CalendarDiffDays (..), calendarDay, calendarWeek, calendarMonth, calendarYear, scaleCalendarDiffDays
  , addGregorianDurationClip, addGregorianDurationRollOver, diffGregorianDurationClip, diffGregorianDurationRollOver
  ) where

import Control.DeepSeq (NFData)
import Data.Data (Data)
import Data.Ix (Ix)
import Data.Time.Calendar.Internal.Months
import Data.Time.Calendar.MonthDay

-- | Days since 17 November 1858.
newtype Day = ModifiedJulianDay {toModifiedJulianDay :: Integer}
  deriving (Eq, Ord, Enum, Ix, Data, NFData)

instance Show Day where
  show = showGregorian

addDays :: Integer -> Day -> Day
addDays count (ModifiedJulianDay day) = ModifiedJulianDay (day + count)

diffDays :: Day -> Day -> Integer
diffDays (ModifiedJulianDay end) (ModifiedJulianDay start) = end - start

isLeapYear :: Integer -> Bool
isLeapYear year = year `mod` 4 == 0 && (year `mod` 100 /= 0 || year `mod` 400 == 0)

gregorianMonthLength :: Integer -> Int -> Int
gregorianMonthLength = monthLength . isLeapYear

-- | A month or a day that is out of range becomes the nearest that is not.
fromGregorian :: Integer -> Int -> Int -> Day
fromGregorian year month day =
  ModifiedJulianDay (365 * past + past `div` 4 - past `div` 100 + past `div` 400 + toInteger inYear - 678576)
  where
    past = year - 1
    inYear = monthAndDayToDayOfYear (isLeapYear year) month day

fromGregorianValid :: Integer -> Int -> Int -> Maybe Day
fromGregorianValid year month day = if toGregorian found == (year, month, day) then Just found else Nothing
  where
    found = fromGregorian year month day

toGregorian :: Day -> (Integer, Int, Int)
toGregorian day = uncurry (year,,) (dayOfYearToMonthAndDay (isLeapYear year) number)
  where
    tooEarly = 1857 + toModifiedJulianDay day * 400 `div` 146097
    year = until (\candidate -> fromGregorian (candidate + 1) 1 1 > day) (+ 1) tooEarly
    number = 1 + fromInteger (day `diffDays` fromGregorian year 1 1)

showGregorian :: Day -> String
showGregorian = showDate . toGregorian

gregorian :: Calendar Day
gregorian = Calendar toGregorian fromGregorian

addGregorianMonthsClip, addGregorianMonthsRollOver, addGregorianYearsClip, addGregorianYearsRollOver
  :: Integer -> Day -> Day
addGregorianMonthsClip = addMonthsClip gregorian
addGregorianMonthsRollOver = addMonthsRollOver gregorian
addGregorianYearsClip = addGregorianMonthsClip . (* 12)
addGregorianYearsRollOver = addGregorianMonthsRollOver . (* 12)

data CalendarDiffDays = CalendarDiffDays {cdMonths :: Integer, cdDays :: Integer}
  deriving (Eq, Data)

instance Show CalendarDiffDays where
  show (CalendarDiffDays months days) = "P" ++ show months ++ "M" ++ show days ++ "D"

instance Semigroup CalendarDiffDays where
  CalendarDiffDays a b <> CalendarDiffDays c d = CalendarDiffDays (a + c) (b + d)

instance Monoid CalendarDiffDays where
  mempty = CalendarDiffDays 0 0

calendarDay, calendarWeek, calendarMonth, calendarYear :: CalendarDiffDays
calendarDay = CalendarDiffDays 0 1
calendarWeek = CalendarDiffDays 0 7
calendarMonth = CalendarDiffDays 1 0
calendarYear = CalendarDiffDays 12 0

scaleCalendarDiffDays :: Integer -> CalendarDiffDays -> CalendarDiffDays
scaleCalendarDiffDays factor (CalendarDiffDays months days) = CalendarDiffDays (factor * months) (factor * days)

addGregorianDurationClip, addGregorianDurationRollOver :: CalendarDiffDays -> Day -> Day
addGregorianDurationClip (CalendarDiffDays months days) = addDays days . addGregorianMonthsClip months
addGregorianDurationRollOver (CalendarDiffDays months days) = addDays days . addGregorianMonthsRollOver months

diffGregorianDurationClip, diffGregorianDurationRollOver :: Day -> Day -> CalendarDiffDays
diffGregorianDurationClip end = uncurry CalendarDiffDays . difference gregorian addMonthsClip end
diffGregorianDurationRollOver end = uncurry CalendarDiffDays . difference gregorian addMonthsRollOver end

data DayOfWeek = Monday | Tuesday | Wednesday | Thursday | Friday | Saturday | Sunday
  deriving (Eq, Show, Read)

week :: [DayOfWeek]
week = [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]

-- | Monday is 1, and the days go round.
instance Enum DayOfWeek where
  toEnum number = week !! ((number - 1) `mod` 7)
  fromEnum day = 1 + length (takeWhile (/= day) week)
  enumFromTo from = enumFromThenTo from (succ from)
  enumFromThenTo from next to =
    from : if from == to then [] else enumFromThenTo next (toEnum (2 * fromEnum next - fromEnum from)) to

dayOfWeek :: Day -> DayOfWeek
dayOfWeek (ModifiedJulianDay day) = toEnum (fromInteger ((day + 3) `mod` 7))
