-- | Counting in months, in any calendar that has twelve.
module Data.Time.Calendar.Internal.Months where

import Text.Printf (printf)

-- | To and from a year, a month and a date. The 'Enum' instance of a day counts days.
data Calendar day = Calendar (day -> (Integer, Int, Int)) (Integer -> Int -> Int -> day)

showDate :: (Integer, Int, Int) -> String
showDate (year, month, date) = printf "%s%04d-%02d-%02d" ['-' | year < 0] (abs year) month date

-- | A day past the end of its new month becomes the last of that, or runs on into the next.
addMonthsClip, addMonthsRollOver :: Enum day => Calendar day -> Integer -> day -> day
addMonthsClip (Calendar toDate fromDate) count day = case toDate day of
  (year, month, date) -> case (toInteger month - 1 + count) `divMod` 12 of
    (years, months) -> fromDate (year + years) (fromInteger months + 1) date
addMonthsRollOver calendar@(Calendar toDate _) count day = move past (addMonthsClip calendar count (move (-past) day))
  where
    past = case toDate day of (_, _, date) -> date - 1
    move days = toEnum . (+ days) . fromEnum

-- | The whole months from the second day towards the first, and the days that are left.
difference :: Enum day => Calendar day -> (Calendar day -> Integer -> day -> day) -> day -> day -> (Integer, Integer)
difference calendar@(Calendar toDate _) addMonths end start =
  (months, toInteger (fromEnum end - fromEnum (addMonths calendar months start)))
  where
    (endYear, endMonth, endDate) = toDate end
    (startYear, startMonth, startDate) = toDate start
    apart = 12 * (endYear - startYear) + toInteger (endMonth - startMonth)
    months
      | fromEnum end >= fromEnum start = if endDate >= startDate then apart else apart - 1
      | otherwise = if endDate <= startDate then apart else apart + 1
