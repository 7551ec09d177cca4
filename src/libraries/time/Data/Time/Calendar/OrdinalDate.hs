-- | Days by their number in the year, from 1, and by weeks whose first starts on the year's first Monday or Sunday.
module Data.Time.Calendar.OrdinalDate
  ( toOrdinalDate, fromOrdinalDate, fromOrdinalDateValid, showOrdinalDate, isLeapYear
  , mondayStartWeek, sundayStartWeek, fromMondayStartWeek, fromSundayStartWeek
  , fromMondayStartWeekValid, fromSundayStartWeekValid
  ) where

import Control.Monad (guard)
import Data.Time.Calendar
import Text.Printf (printf)

toOrdinalDate :: Day -> (Integer, Int)
toOrdinalDate day = case toGregorian day of
  (year, _, _) -> (year, 1 + fromInteger (day `diffDays` fromGregorian year 1 1))

fromOrdinalDate :: Integer -> Int -> Day
fromOrdinalDate year number =
  min (fromGregorian year 12 31) (addDays (toInteger (max 1 number) - 1) (fromGregorian year 1 1))

fromOrdinalDateValid :: Integer -> Int -> Maybe Day
fromOrdinalDateValid year number =
  let day = fromOrdinalDate year number in day <$ guard (toOrdinalDate day == (year, number))

showOrdinalDate :: Day -> String
showOrdinalDate day = case toOrdinalDate day of
  (year, number) -> printf "%s%04d-%03d" ['-' | year < 0] (abs year) number

-- | The week, and the day in it: from 1 for Monday, or from 0 for Sunday.
mondayStartWeek, sundayStartWeek :: Day -> (Int, Int)
mondayStartWeek day =
  let weekday = fromEnum (dayOfWeek day) in ((snd (toOrdinalDate day) + 7 - weekday) `div` 7, weekday)
sundayStartWeek day = ((snd (toOrdinalDate day) + 6 - weekday) `div` 7, weekday)
  where weekday = fromEnum (dayOfWeek day) `mod` 7

fromMondayStartWeek, fromSundayStartWeek :: Integer -> Int -> Int -> Day
fromMondayStartWeek year week weekday = addDays (toInteger (7 * (week - 1) + weekday - 1)) (firstOf Monday year)
fromSundayStartWeek year week weekday = addDays (toInteger (7 * (week - 1) + weekday)) (firstOf Sunday year)

firstOf :: DayOfWeek -> Integer -> Day
firstOf weekday year = until ((== weekday) . dayOfWeek) succ (fromGregorian year 1 1)

fromMondayStartWeekValid, fromSundayStartWeekValid :: Integer -> Int -> Int -> Maybe Day
fromMondayStartWeekValid = validWeek fromMondayStartWeek mondayStartWeek
fromSundayStartWeekValid = validWeek fromSundayStartWeek sundayStartWeek

validWeek :: (Integer -> Int -> Int -> Day) -> (Day -> (Int, Int)) -> Integer -> Int -> Int -> Maybe Day
validWeek from to year week weekday = day <$ guard (fst (toOrdinalDate day) == year && to day == (week, weekday))
  where day = from year week weekday
