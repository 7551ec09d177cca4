-- | The date of Easter in a year.
module Data.Time.Calendar.Easter
  (sundayAfter, orthodoxPaschalMoon, orthodoxEaster, gregorianPaschalMoon, gregorianEaster) where

import Data.Time.Calendar
import Data.Time.Calendar.Julian (fromJulian)

sundayAfter :: Day -> Day
sundayAfter = until ((== Sunday) . dayOfWeek) succ . succ

orthodoxPaschalMoon, orthodoxEaster, gregorianPaschalMoon, gregorianEaster :: Integer -> Day
orthodoxPaschalMoon year = addDays ((19 * (year `mod` 19) + 15) `mod` 30) (fromJulian year 3 21)
orthodoxEaster = sundayAfter . orthodoxPaschalMoon
gregorianPaschalMoon year = addDays (if late == 29 || late == 28 && golden > 10 then late - 1 else late) equinox
  where
    equinox = fromGregorian year 3 21
    golden = year `mod` 19
    century = year `div` 100
    late = (19 * golden + 15 + century - century `div` 4 - (8 * century + 13) `div` 25) `mod` 30
gregorianEaster = sundayAfter . gregorianPaschalMoon
