-- | Months and days within a year. The flag says whether it is a leap year.
module Data.Time.Calendar.MonthDay
  (monthAndDayToDayOfYear, monthAndDayToDayOfYearValid, dayOfYearToMonthAndDay, monthLength) where

import Control.Monad (guard)

within :: Int -> Int -> Int
within limit = max 1 . min limit

monthLength :: Bool -> Int -> Int
monthLength isLeap month = case within 12 month of
  2 -> if isLeap then 29 else 28
  other -> if other `elem` [4, 6, 9, 11] then 30 else 31

-- | A month or a day that is out of range becomes the nearest that is not.
monthAndDayToDayOfYear :: Bool -> Int -> Int -> Int
monthAndDayToDayOfYear isLeap month day =
  sum (map (monthLength isLeap) [1 .. within 12 month - 1]) + within (monthLength isLeap month) day

monthAndDayToDayOfYearValid :: Bool -> Int -> Int -> Maybe Int
monthAndDayToDayOfYearValid isLeap month day = number <$ guard (dayOfYearToMonthAndDay isLeap number == (month, day))
  where number = monthAndDayToDayOfYear isLeap month day

dayOfYearToMonthAndDay :: Bool -> Int -> (Int, Int)
dayOfYearToMonthAndDay isLeap = go 1 . within (if isLeap then 366 else 365)
  where go month left = let size = monthLength isLeap month in if left <= size then (month, left) else go (month + 1) (left - size)
