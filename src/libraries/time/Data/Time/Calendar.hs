-- | Days of the Gregorian calendar.
module Data.Time.Calendar
  ( Day (..), addDays, diffDays, toGregorian, fromGregorian, fromGregorianValid, showGregorian, gregorianMonthLength
  , isLeapYear, DayOfWeek (..), dayOfWeek
  , addGregorianMonthsClip, addGregorianMonthsRollOver, addGregorianYearsClip, addGregorianYearsRollOver
  , CalendarDiffDays (..), calendarDay, calendarWeek, calendarMonth, calendarYear, scaleCalendarDiffDays
  , addGregorianDurationClip, addGregorianDurationRollOver, diffGregorianDurationClip, diffGregorianDurationRollOver
  ) where

import Control.DeepSeq (NFData)
import Data.Ix (Ix)
import Text.Printf (printf)

-- | Days since 17 November 1858.
newtype Day = ModifiedJulianDay {toModifiedJulianDay :: Integer}
  deriving (Eq, Ord, Enum, Ix, NFData)

instance Show Day where
  show = showGregorian

addDays :: Integer -> Day -> Day
addDays count (ModifiedJulianDay day) = ModifiedJulianDay (day + count)

diffDays :: Day -> Day -> Integer
diffDays (ModifiedJulianDay end) (ModifiedJulianDay start) = end - start

isLeapYear :: Integer -> Bool
isLeapYear year = year `mod` 4 == 0 && (year `mod` 100 /= 0 || year `mod` 400 == 0)

gregorianMonthLength :: Integer -> Int -> Int
gregorianMonthLength year month
  | month == 2 = if isLeapYear year then 29 else 28
  | otherwise = if month `elem` [4, 6, 9, 11] then 30 else 31

-- | A month or a day that is out of range becomes the nearest that is not.
fromGregorian :: Integer -> Int -> Int -> Day
fromGregorian year month day =
  ModifiedJulianDay (365 * past + past `div` 4 - past `div` 100 + past `div` 400 + toInteger inYear - 678576)
  where
    past = year - 1
    within limit = max 1 . min limit
    inYear = sum (map (gregorianMonthLength year) [1 .. within 12 month - 1])
      + within (gregorianMonthLength year month) day

fromGregorianValid :: Integer -> Int -> Int -> Maybe Day
fromGregorianValid year month day = if toGregorian found == (year, month, day) then Just found else Nothing
  where
    found = fromGregorian year month day

toGregorian :: Day -> (Integer, Int, Int)
toGregorian day = go 1 (1 + fromInteger (day `diffDays` fromGregorian year 1 1))
  where
    tooEarly = 1857 + toModifiedJulianDay day * 400 `div` 146097
    year = until (\candidate -> fromGregorian (candidate + 1) 1 1 > day) (+ 1) tooEarly
    go month left = case gregorianMonthLength year month of
      size -> if left <= size then (year, month, left) else go (month + 1) (left - size)

showGregorian :: Day -> String
showGregorian day = case toGregorian day of
  (year, month, date) -> printf "%s%04d-%02d-%02d" ['-' | year < 0] (abs year) month date

-- | A day past the end of its new month becomes the last of that, or runs on into the next.
addGregorianMonthsClip, addGregorianMonthsRollOver, addGregorianYearsClip, addGregorianYearsRollOver
  :: Integer -> Day -> Day
addGregorianMonthsClip count day = case toGregorian day of
  (year, month, date) -> case (toInteger month - 1 + count) `divMod` 12 of
    (years, months) -> fromGregorian (year + years) (fromInteger months + 1) date
addGregorianMonthsRollOver count day = addDays past (addGregorianMonthsClip count (addDays (negate past) day))
  where past = case toGregorian day of (_, _, date) -> toInteger date - 1
addGregorianYearsClip = addGregorianMonthsClip . (* 12)
addGregorianYearsRollOver = addGregorianMonthsRollOver . (* 12)

data CalendarDiffDays = CalendarDiffDays {cdMonths :: Integer, cdDays :: Integer}
  deriving (Eq)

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
diffGregorianDurationClip = differenceBy addGregorianMonthsClip
diffGregorianDurationRollOver = differenceBy addGregorianMonthsRollOver

-- | The whole months from the second day towards the first, and the days that are left.
differenceBy :: (Integer -> Day -> Day) -> Day -> Day -> CalendarDiffDays
differenceBy addMonths end start = CalendarDiffDays months (end `diffDays` addMonths months start)
  where
    (endYear, endMonth, endDate) = toGregorian end
    (startYear, startMonth, startDate) = toGregorian start
    apart = 12 * (endYear - startYear) + toInteger (endMonth - startMonth)
    months
      | end >= start = if endDate >= startDate then apart else apart - 1
      | otherwise = if endDate <= startDate then apart else apart + 1

data DayOfWeek = Monday | Tuesday | Wednesday | Thursday | Friday | Saturday | Sunday
  deriving (Eq, Show, Read)

week :: [DayOfWeek]
week = [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]

-- | Monday is 1, and the days go round.
instance Enum DayOfWeek where
  toEnum number = week !! ((number - 1) `mod` 7)
  fromEnum day = 1 + length (takeWhile (/= day) week)
  enumFromTo from to = from : if from == to then [] else enumFromTo (succ from) to

dayOfWeek :: Day -> DayOfWeek
dayOfWeek (ModifiedJulianDay day) = toEnum (fromInteger ((day + 3) `mod` 7))
