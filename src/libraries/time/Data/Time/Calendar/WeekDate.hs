-- | The weeks of ISO 8601, each of which belongs to the year of its Thursday.
module Data.Time.Calendar.WeekDate (toWeekDate, fromWeekDate, fromWeekDateValid, showWeekDate) where

import Control.Monad (guard)
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate (toOrdinalDate)
import Text.Printf (printf)

toWeekDate :: Day -> (Integer, Int, Int)
toWeekDate day = (year, (number + 6) `div` 7, weekday)
  where
    weekday = fromEnum (dayOfWeek day)
    (year, number) = toOrdinalDate (addDays (toInteger (4 - weekday)) day)

fromWeekDate :: Integer -> Int -> Int -> Day
fromWeekDate year week weekday =
  addDays (toInteger (7 * (within weeks week - 1) + within 7 weekday - fromEnum (dayOfWeek fourth))) fourth
  where
    fourth = fromGregorian year 1 4
    (_, weeks, _) = toWeekDate (fromGregorian year 12 28)
    within limit = max 1 . min limit

fromWeekDateValid :: Integer -> Int -> Int -> Maybe Day
fromWeekDateValid year week weekday = day <$ guard (toWeekDate day == (year, week, weekday))
  where day = fromWeekDate year week weekday

showWeekDate :: Day -> String
showWeekDate day = case toWeekDate day of
  (year, week, weekday) -> printf "%s%04d-W%02d-%d" ['-' | year < 0] (abs year) week weekday
