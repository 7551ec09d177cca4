-- | Times from text.
module Data.Time.Format.Internal.Parse
  (ParseTime, parseTimeM, parseTimeOrError, readSTime, readPTime, parseTime, readTime, readsTime) where

import Control.Applicative ((<|>))
import Control.Monad (when)
import Data.Char (isAlpha, isDigit, isSpace, toUpper)
import Data.List (find)
import Data.Maybe (fromMaybe)
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Clock.Internal
import Data.Time.Format.Internal.Locale
import Data.Time.LocalTime
import Text.ParserCombinators.ReadP

-- | What the codes read, the last first. Each is under the plainest code that gives it, as @m@ is for @B@.
data Fields = Fields [(Char, Integer)] (Maybe TimeZone)

instance Semigroup Fields where
  Fields a zone <> Fields b later = Fields (b ++ a) (later <|> zone)

instance Monoid Fields where
  mempty = Fields [] Nothing

class ParseTime t where
  -- | What is not given is that of the start of 1970.
  build :: Fields -> Maybe t

field :: Num a => Fields -> Char -> Maybe a
field (Fields numbers _) code = fromInteger <$> lookup code numbers

instance ParseTime Day where
  build fields
    | Just number <- given 'j' = fromOrdinalDateValid year number
    | Just week <- given 'V' = fromWeekDateValid year week weekday
    | Just week <- given 'W' = Just (fromMondayStartWeek year week weekday)
    | Just week <- given 'U' = Just (fromSundayStartWeek year week (weekday `mod` 7))
    | otherwise = fromGregorianValid year (fromMaybe 1 (given 'm')) (fromMaybe 1 (given 'd'))
    where
      given = field fields
      weekday = fromMaybe 4 (given 'u')
      inCentury = fromMaybe 70 (field fields 'y')
      century = fromMaybe (if inCentury < 69 then 20 else 19) (field fields 'C')
      year = fromMaybe (100 * century + inCentury) (field fields 'Y')

instance ParseTime TimeOfDay where
  build fields = makeTimeOfDayValid hour (value 'M') (value 'S' + value 'q' / 1e12)
    where
      value :: Num a => Char -> a
      value = fromMaybe 0 . field fields
      hour = maybe (value 'H') (\half -> value 'H' `mod` 12 + 12 * half) (field fields 'p')

instance ParseTime TimeZone where
  build (Fields _ zone) = zone <|> Just (minutesToTimeZone 0)

instance ParseTime LocalTime where
  build fields = LocalTime <$> build fields <*> build fields

instance ParseTime ZonedTime where
  build fields = build fields >>= \zone -> case field fields 's' of
    Just seconds -> Just (utcToZonedTime zone (posixSecondsToUTCTime (seconds + fromMaybe 0 (field fields 'q') / 1e12)))
    Nothing -> (`ZonedTime` zone) <$> build fields

instance ParseTime UTCTime where
  build = fmap zonedTimeToUTC . build

fieldsOf :: TimeLocale -> String -> ReadP Fields
fieldsOf locale format = case format of
  [] -> return mempty
  '%' : spec | (modifiers, code : rest) <- span (`elem` "-_0^#E") spec ->
    (<>) <$> maybe (oneField locale modifiers code) (fieldsOf locale) (expansion locale code) <*> fieldsOf locale rest
  c : rest
    | isSpace c -> satisfy isSpace >> when (all (not . isSpace) (take 1 rest)) skipSpaces >> fieldsOf locale rest
    | otherwise -> anyCase [c] >> fieldsOf locale rest

anyCase :: String -> ReadP ()
anyCase = mapM_ (\c -> satisfy ((== toUpper c) . toUpper))

oneField :: TimeLocale -> String -> Char -> ReadP Fields
oneField locale modifiers code = case code of
  _ | code `elem` "YG" -> under 'Y' (signed (digits (if '0' `elem` modifiers then Just 4 else Nothing)))
    | code `elem` "yg" -> under 'y' (digits (Just 2))
    | code `elem` "CmdHMSVUW" -> under code (digits (Just 2))
    | code `elem` "bh" -> under 'm' (named 1 (map snd (months locale)))
    | code `elem` "kl" -> under 'H' (skipSpaces >> digits Nothing)
    | code `elem` "pP" -> under 'p' (named 0 [fst (amPm locale), snd (amPm locale)])
    | code `elem` "uw" -> under 'u' (fromMonday <$> digits (Just 1))
    | code `elem` "aA" -> under 'u' (fromMonday <$> named 0 (map (if code == 'a' then snd else fst) (wDays locale)))
  'B' -> under 'm' (named 1 (map fst (months locale)))
  'e' -> under 'd' (skipSpaces >> digits Nothing)
  'j' -> under 'j' (digits (Just 3))
  'I' -> under 'H' (digits (Just 2))
  's' -> under 's' (signed (digits Nothing))
  'q' -> under 'q' (picoseconds <$> count 12 (satisfy isDigit))
  'Q' -> under 'q' (picoseconds <$> ((char '.' >> munch isDigit) <++ return ""))
  'z' -> Fields [] . Just <$> offset
  'Z' -> Fields [] . Just <$> (offset <++ (munch1 isAlpha >>= maybe pfail return . zoneNamed . map toUpper))
  _ -> mempty <$ char (fromMaybe code (lookup code [('t', '\t'), ('n', '\n')]))
  where
    under key = fmap (\value -> Fields [(key, value)] Nothing)
    digits :: Maybe Int -> ReadP Integer
    digits (Just width) | all (`notElem` "-_") modifiers = read <$> count width (satisfy isDigit)
    digits _ = when ('_' `elem` modifiers) skipSpaces >> read <$> munch1 isDigit
    signed number = (char '-' >> negate <$> number) <++ number
    named from names = choice [number <$ anyCase name | (number, name) <- zip [from ..] names]
    fromMonday day = (day - 1) `mod` 7 + 1
    picoseconds text = read (take 12 (text ++ repeat '0'))
    zoneNamed name = find ((== name) . timeZoneName) (utc : TimeZone 0 False "Z" : knownTimeZones locale)
    offset = do
      sign <- (1 <$ char '+') <|> (-1 <$ char '-')
      hours <- count 2 (satisfy isDigit)
      minutes <- optional (char ':') >> count 2 (satisfy isDigit)
      return (minutesToTimeZone (sign * (60 * read hours + read minutes)))

-- | The flag allows blanks around the time.
readPTime :: ParseTime t => Bool -> TimeLocale -> String -> ReadP t
readPTime allowsBlanks locale format =
  when allowsBlanks skipSpaces >> fieldsOf locale format >>= maybe pfail return . build

readSTime :: ParseTime t => Bool -> TimeLocale -> String -> ReadS t
readSTime allowsBlanks locale = readP_to_S . readPTime allowsBlanks locale

parseTimeM :: (MonadFail m, ParseTime t) => Bool -> TimeLocale -> String -> String -> m t
parseTimeM allowsBlanks locale format = either fail return . parseAs "parseTimeM" allowsBlanks locale format

parseTimeOrError :: ParseTime t => Bool -> TimeLocale -> String -> String -> t
parseTimeOrError allowsBlanks locale format = either error id . parseAs "parseTimeOrError" allowsBlanks locale format

parseAs :: ParseTime t => String -> Bool -> TimeLocale -> String -> String -> Either String t
parseAs caller allowsBlanks locale format text =
  case readP_to_S (readPTime allowsBlanks locale format <* when allowsBlanks skipSpaces <* eof) text of
    [(time, _)] -> Right time
    [] -> Left (caller ++ ": no parse of " ++ show text)
    _ -> Left (caller ++ ": multiple parses of " ++ show text)

parseTime :: ParseTime t => TimeLocale -> String -> String -> Maybe t
parseTime = parseTimeM True

readTime :: ParseTime t => TimeLocale -> String -> String -> t
readTime = parseTimeOrError True

readsTime :: ParseTime t => TimeLocale -> String -> ReadS t
readsTime = readSTime True

readsAs :: ParseTime t => String -> Int -> ReadS t
readsAs format _ = readParen False (readsTime defaultTimeLocale format)

instance Read Day where readsPrec = readsAs "%F"
instance Read TimeOfDay where readsPrec = readsAs "%T%Q"
instance Read LocalTime where readsPrec = readsAs "%F %T%Q"
instance Read TimeZone where readsPrec = readsAs "%Z"
instance Read ZonedTime where readsPrec = readsAs "%F %T%Q %Z"
instance Read UTCTime where readsPrec = readsAs "%F %T%Q %Z"
