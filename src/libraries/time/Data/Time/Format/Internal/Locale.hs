-- | The words and patterns of dates in one language.
module Data.Time.Format.Internal.Locale where

import Data.Time.LocalTime

data TimeLocale = TimeLocale
  { wDays :: [(String, String)], months :: [(String, String)], amPm :: (String, String)
  , dateTimeFmt, dateFmt, timeFmt, time12Fmt :: String, knownTimeZones :: [TimeZone]
  }
  deriving (Eq, Ord, Show)

defaultTimeLocale :: TimeLocale
defaultTimeLocale = TimeLocale
  { wDays = shortened "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
  , months = shortened "January February March April May June July August September October November December"
  , amPm = ("AM", "PM")
  , dateTimeFmt = "%a %b %e %H:%M:%S %Z %Y", dateFmt = "%m/%d/%y", timeFmt = "%H:%M:%S", time12Fmt = "%I:%M:%S %p"
  , knownTimeZones = [TimeZone 0 False "UT", TimeZone 0 False "GMT"] ++ concat
      [ [TimeZone (60 * hours) False (area : "ST"), TimeZone (60 * hours + 60) True (area : "DT")]
      | (area, hours) <- zip "ECMP" [-5, -6 ..] ]
  }
  where shortened names = [(name, take 3 name) | name <- words names]

iso8601DateFormat :: Maybe String -> String
iso8601DateFormat time = "%Y-%m-%d" ++ maybe "" ('T' :) time

rfc822DateFormat :: String
rfc822DateFormat = "%a, %_d %b %Y %H:%M:%S %Z"

-- | The codes that stand for several others.
expansion :: TimeLocale -> Char -> Maybe String
expansion locale code = lookup code
  [ ('c', dateTimeFmt locale), ('x', dateFmt locale), ('X', timeFmt locale), ('r', time12Fmt locale)
  , ('D', "%m/%d/%y"), ('F', "%Y-%m-%d"), ('R', "%H:%M"), ('T', "%H:%M:%S")
  ]
