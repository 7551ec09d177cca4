-- | Times as text.
module Data.Time.Format.Internal.Print (FormatTime, formatTime) where

import Control.Applicative ((<|>))
import Data.Char (isDigit, toLower, toUpper)
import Data.Fixed (Pico, mod')
import Data.List (dropWhileEnd)
import Data.Maybe (fromMaybe)
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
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

class FormatTime t where
  piece :: TimeLocale -> t -> Char -> Maybe Piece

zeros, spaces :: Integral a => Int -> a -> Maybe Piece
zeros width = Just . Number (Just width) '0' . toInteger
spaces width = Just . Number (Just width) ' ' . toInteger

unpadded :: Integer -> Maybe Piece
unpadded = Just . Number Nothing '0'

instance FormatTime DayOfWeek where
  piece locale day code = case code of
    'u' -> zeros 1 (fromEnum day)
    'w' -> zeros 1 fromSunday
    'a' -> Just (Words (snd (wDays locale !! fromSunday)))
    'A' -> Just (Words (fst (wDays locale !! fromSunday)))
    _ -> Nothing
    where fromSunday = fromEnum day `mod` 7

instance FormatTime Day where
  piece locale day code = case code of
    'Y' -> Just (Bare 4 year)
    'y' -> zeros 2 (year `mod` 100)
    'C' -> unpadded (year `div` 100)
    'B' -> Just (Words (fst (months locale !! (month - 1))))
    _ | code `elem` "bh" -> Just (Words (snd (months locale !! (month - 1))))
    'm' -> zeros 2 month
    'd' -> zeros 2 date
    'e' -> spaces 2 date
    'j' -> zeros 3 (snd (toOrdinalDate day))
    'G' -> Just (Bare 4 weekYear)
    'g' -> zeros 2 (weekYear `mod` 100)
    'V' -> zeros 2 week
    'U' -> zeros 2 (fst (sundayStartWeek day))
    'W' -> zeros 2 (fst (mondayStartWeek day))
    _ -> piece locale (dayOfWeek day) code
    where
      (year, month, date) = toGregorian day
      (weekYear, week, _) = toWeekDate day

instance FormatTime TimeOfDay where
  piece locale (TimeOfDay hour minute second) code = case code of
    'p' -> Just (Words half)
    'P' -> Just (Words (map toLower half))
    'H' -> zeros 2 hour
    'k' -> spaces 2 hour
    'I' -> zeros 2 onDial
    'l' -> spaces 2 onDial
    'M' -> zeros 2 minute
    'S' -> zeros 2 (floor second :: Int)
    _ | code `elem` "qQ" -> Just (Fraction (code == 'Q') (second `mod'` 1))
    _ -> Nothing
    where
      half = (if hour < 12 then fst else snd) (amPm locale)
      onDial = (hour - 1) `mod` 12 + 1

instance FormatTime TimeZone where
  piece _ zone code
    | code == 'Z' && not (null (timeZoneName zone)) = Just (Words (timeZoneName zone))
    | code `elem` "zZ" = Just (Offset (timeZoneMinutes zone))
    | otherwise = Nothing

instance FormatTime LocalTime where
  piece locale (LocalTime day time) code = piece locale day code <|> piece locale time code

instance FormatTime ZonedTime where
  piece _ zoned 's' = unpadded (floor (utcTimeToPOSIXSeconds (zonedTimeToUTC zoned)))
  piece locale (ZonedTime local zone) code = piece locale local code <|> piece locale zone code

instance FormatTime UTCTime where
  piece locale = piece locale . utcToZonedTime utc

-- | A small letter gives the whole span in its unit, and a capital what is left over from the next larger.
instance FormatTime NominalDiffTime where
  piece _ elapsed code = case code of
    'w' -> unpadded (whole 604800)
    'd' -> unpadded (whole 86400)
    'D' -> unpadded (whole 86400 `rem` 7)
    'h' -> unpadded (whole 3600)
    'H' -> Just (Bare 2 (whole 3600 `rem` 24))
    'm' -> unpadded (whole 60)
    'M' -> Just (Bare 2 (whole 60 `rem` 60))
    's' -> unpadded (whole 1)
    'S' -> Just (Bare 2 (whole 1 `rem` 60))
    _ -> Nothing
    where whole unit = truncate (elapsed / unit) :: Integer

instance FormatTime DiffTime where
  piece locale (DiffTime seconds) = piece locale (NominalDiffTime seconds)

-- | A code is @%@, then perhaps one of @-_0^#@, a width and @E@, and then its letter.
formatTime :: FormatTime t => TimeLocale -> String -> t -> String
formatTime locale format time = go format
  where
    go ('%' : spec)
      | (modifier, afterModifier) <- optionally (`elem` "-_0^#") spec
      , (digits, afterWidth) <- span isDigit afterModifier
      , (alternate, code : rest) <- optionally (== 'E') afterWidth
      = let width = if null digits then Nothing else Just (read digits)
            text = (render modifier width (not (null alternate)) <$> piece locale time code)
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
