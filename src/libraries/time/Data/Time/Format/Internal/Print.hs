-- | Times as text.
module Data.Time.Format.Internal.Print (FormatTime (..), formatTime) where

import Control.Applicative ((<|>))
import Data.Char (isDigit, toLower, toUpper)
import Data.Fixed (Pico, mod')
import Data.List (dropWhileEnd)
import Data.Maybe (fromMaybe)
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Clock (UniversalTime)
import Data.Time.Clock.Internal
import Data.Time.Format.Internal.Locale
import Data.Time.LocalTime

-- | What a code stands for, before it is padded.
data Piece
  = Words String
  | Number (Maybe Int) Char Integer -- ^ With the width and the padding that it has by default.
  | Bare Int Integer -- ^ It has that width only if a modifier asks for padding.
  | Offset Int
  | Fraction Bool Pico -- ^ Whether it has a point and no zeros at its end.

-- | The locale, and the modifier and the width that were written with a code.
data FormatOptions = FormatOptions TimeLocale String (Maybe Int)

class FormatTime t where
  -- | The flag says whether the code has an @E@.
  formatCharacter :: Bool -> Char -> Maybe (FormatOptions -> t -> String)

type Codes t = [(Char, TimeLocale -> t -> Piece)]

byCodes :: Codes t -> Bool -> Char -> Maybe (FormatOptions -> t -> String)
byCodes codes isAlternate code = written <$> lookup code codes
  where written piece (FormatOptions locale modifier width) = render modifier width isAlternate . piece locale

via :: (t -> part) -> Codes part -> Codes t
via part codes = [(code, \locale -> piece locale . part) | (code, piece) <- codes]

zeros, spaces, bare :: Integral a => Int -> (t -> a) -> TimeLocale -> t -> Piece
zeros width number _ = Number (Just width) '0' . toInteger . number
spaces width number _ = Number (Just width) ' ' . toInteger . number
bare width number _ = Bare width . toInteger . number

unpadded :: (t -> Integer) -> TimeLocale -> t -> Piece
unpadded number _ = Number Nothing '0' . number

weekdayCodes :: Codes DayOfWeek
weekdayCodes = [('u', zeros 1 fromEnum), ('w', zeros 1 fromSunday), ('a', name snd), ('A', name fst)]
  where
    fromSunday = (`mod` 7) . fromEnum
    name form locale day = Words (form (wDays locale !! fromSunday day))

dayCodes :: Codes Day
dayCodes = via dayOfWeek weekdayCodes ++ yearCodes "YyC" year ++ yearCodes "Ggf" weekYear ++
  [ ('B', name fst), ('b', name snd), ('h', name snd), ('m', zeros 2 month), ('d', zeros 2 date), ('e', spaces 2 date)
  , ('j', zeros 3 (snd . toOrdinalDate)), ('V', zeros 2 week), ('U', zeros 2 (fst . sundayStartWeek))
  , ('W', zeros 2 (fst . mondayStartWeek))
  ]
  where
    yearCodes codes number = zip codes [bare 4 number, zeros 2 ((`mod` 100) . number), unpadded ((`div` 100) . number)]
    name form locale day = Words (form (months locale !! (month day - 1)))
    year day = case toGregorian day of (number, _, _) -> number
    month day = case toGregorian day of (_, number, _) -> number
    date day = case toGregorian day of (_, _, number) -> number
    weekYear day = case toWeekDate day of (number, _, _) -> number
    week day = case toWeekDate day of (_, number, _) -> number

timeCodes :: Codes TimeOfDay
timeCodes =
  [ ('p', half id), ('P', half toLower), ('H', zeros 2 todHour), ('k', spaces 2 todHour), ('I', zeros 2 onDial)
  , ('l', spaces 2 onDial), ('M', zeros 2 todMin), ('S', zeros 2 ((floor :: Pico -> Int) . todSec))
  , ('q', fraction False), ('Q', fraction True)
  ]
  where
    half recase locale time = Words (map recase ((if todHour time < 12 then fst else snd) (amPm locale)))
    onDial time = (todHour time - 1) `mod` 12 + 1
    fraction hasPoint _ time = Fraction hasPoint (todSec time `mod'` 1)

zoneCodes :: Codes TimeZone
zoneCodes = [('z', const offset), ('Z', \_ zone -> if null (timeZoneName zone) then offset zone else Words (timeZoneName zone))]
  where offset = Offset . timeZoneMinutes

localCodes :: Codes LocalTime
localCodes = via localDay dayCodes ++ via localTimeOfDay timeCodes

zonedCodes :: Codes ZonedTime
zonedCodes = ('s', unpadded (floor . utcTimeToPOSIXSeconds . zonedTimeToUTC))
  : via zonedTimeToLocalTime localCodes ++ via zonedTimeZone zoneCodes

-- | A small letter gives the whole span in its unit, and a capital what is left over from the next larger.
spanCodes :: Codes NominalDiffTime
spanCodes = [(code, unpadded (whole unit)) | (code, unit) <- zip "wdhms" [604800, 86400, 3600, 60, 1]] ++
  [ ('D', unpadded ((`rem` 7) . whole 86400)), ('H', bare 2 ((`rem` 24) . whole 3600))
  , ('M', bare 2 ((`rem` 60) . whole 60)), ('S', bare 2 ((`rem` 60) . whole 1))
  ]
  where whole unit elapsed = truncate (elapsed / unit :: NominalDiffTime) :: Integer

calendarSpanCodes :: Codes CalendarDiffTime
calendarSpanCodes = via ctTime spanCodes ++
  [('y', unpadded ((`quot` 12) . ctMonths)), ('b', unpadded ctMonths), ('B', bare 2 ((`rem` 12) . ctMonths))]

instance FormatTime DayOfWeek where formatCharacter = byCodes weekdayCodes
instance FormatTime Day where formatCharacter = byCodes dayCodes
instance FormatTime TimeOfDay where formatCharacter = byCodes timeCodes
instance FormatTime TimeZone where formatCharacter = byCodes zoneCodes
instance FormatTime LocalTime where formatCharacter = byCodes localCodes
instance FormatTime ZonedTime where formatCharacter = byCodes zonedCodes
instance FormatTime UTCTime where formatCharacter = byCodes (via (utcToZonedTime utc) zonedCodes)
instance FormatTime UniversalTime where formatCharacter = byCodes (via (ut1ToLocalTime 0) localCodes)
instance FormatTime NominalDiffTime where formatCharacter = byCodes spanCodes
instance FormatTime DiffTime where formatCharacter = byCodes (via realToFrac spanCodes)
instance FormatTime CalendarDiffTime where formatCharacter = byCodes calendarSpanCodes
instance FormatTime CalendarDiffDays where formatCharacter = byCodes (via calendarTimeDays calendarSpanCodes)

-- | A code is @%@, then perhaps one of @-_0^#@, a width and @E@, and then its letter.
formatTime :: FormatTime t => TimeLocale -> String -> t -> String
formatTime locale format time = go format
  where
    go ('%' : spec)
      | (modifier, afterModifier) <- optionally (`elem` "-_0^#") spec
      , (digits, afterWidth) <- span isDigit afterModifier
      , (alternate, code : rest) <- optionally (== 'E') afterWidth
      = let width = if null digits then Nothing else Just (read digits)
            text = ((\write -> write (FormatOptions locale modifier width) time) <$> formatCharacter (alternate == "E") code)
              <|> (go <$> expansion locale code) <|> lookup code [('%', "%"), ('t', "\t"), ('n', "\n")]
        in recase modifier (fromMaybe [code] text) ++ go rest
    go (c : rest) = c : go rest
    go [] = []
    optionally test text = splitAt (length (takeWhile test (take 1 text))) text
    recase modifier = map (fromMaybe id (lookup modifier [("^", toUpper), ("#", toLower)]))

render :: String -> Maybe Int -> Bool -> Piece -> String
render modifier width isAlternate found = case found of
  Words text -> padded Nothing ' ' text
  Bare usual n -> signed (if modifier `elem` ["0", "_"] then Just usual else Nothing) '0' n
  Number usual filler n -> signed usual filler n
  Offset minutes -> (if minutes < 0 then '-' else '+') : case abs minutes `divMod` 60 of
    (hours, rest) | isAlternate -> padded (Just 2) '0' (show hours) ++ ":" ++ drop 1 (show (100 + rest))
                  | otherwise -> padded (Just 4) '0' (show (100 * hours + rest))
  Fraction hasPoint part ->
    let digits = take (fromMaybe 12 width) (drop 2 (show part) ++ repeat '0')
        isShort = modifier == "-" || hasPoint && null width && null modifier
        kept = if isShort then dropWhileEnd (== '0') digits else digits
    in ['.' | hasPoint && not (null kept)] ++ kept
  where
    signed usual filler n = ['-' | n < 0] ++ padded usual filler (show (abs n))
    padded usual filler text
      | modifier == "-" = text
      | otherwise = replicate (fromMaybe 0 (width <|> usual) - length text) (chosen filler) ++ text
    chosen filler = fromMaybe filler (lookup modifier [("_", ' '), ("0", '0')])
