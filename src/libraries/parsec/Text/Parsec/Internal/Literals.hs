-- | Haskell's literals, with no white space after them.
module Text.Parsec.Internal.Literals
  (decimalDigits, hexDigits, octalDigits, wholeNumber, fractionAfter, anyNumber, quotedChar, quotedString) where

import Data.Char (digitToInt, showLitChar)
import Data.List (foldl', sortOn)
import Data.Maybe (catMaybes)
import Text.Parsec.Char
import Text.Parsec.Combinator
import Text.Parsec.Prim

inBase :: Stream s m Char => Integer -> ParsecT s u m Char -> ParsecT s u m Integer
inBase base one = many1 one >>= \digits ->
  return $! foldl' (\total c -> base * total + toInteger (digitToInt c)) 0 digits

decimalDigits, hexDigits, octalDigits, wholeNumber :: Stream s m Char => ParsecT s u m Integer
decimalDigits = inBase 10 digit
hexDigits = oneOf "xX" >> inBase 16 hexDigit
octalDigits = oneOf "oO" >> inBase 8 octDigit
wholeNumber = (char '0' >> option 0 (hexDigits <|> octalDigits <|> decimalDigits) <?> "") <|> decimalDigits

-- | A point with digits, an exponent, or both.
fractionAfter :: Stream s m Char => Integer -> ParsecT s u m Double
fractionAfter whole = read . (show whole ++) <$> (((++) <$> point <*> option "" power) <|> power)
  where
    point = (:) <$> char '.' <*> (many1 digit <?> "fraction") <?> "fraction"
    power = (\sign n -> 'e' : sign : show n) <$> (oneOf "eE" >> option '+' (oneOf "+-"))
      <*> (decimalDigits <?> "exponent") <?> "exponent"

anyNumber :: Stream s m Char => ParsecT s u m (Either Integer Double)
anyNumber = (char '0' >> ((Left <$> (hexDigits <|> octalDigits)) <|> inDecimal <|> extended 0)) <|> inDecimal
  where
    inDecimal = decimalDigits >>= extended
    extended whole = option (Left whole) (Right <$> fractionAfter whole)

quotedChar :: Stream s m Char => ParsecT s u m Char
quotedChar = between (char '\'') (char '\'' <?> "end of character")
  (plainUnless '\'' <|> (char '\\' >> escape) <?> "literal character")

quotedString :: Stream s m Char => ParsecT s u m String
quotedString = catMaybes <$> between (char '"') (char '"' <?> "end of string") (many item)
  where
    item = (Just <$> plainUnless '"') <|> (char '\\' >> (Nothing <$ (gap <|> char '&') <|> Just <$> escape))
      <?> "string character"
    gap = many1 space >> (char '\\' <?> "end of string gap")

plainUnless :: Stream s m Char => Char -> ParsecT s u m Char
plainUnless quote = satisfy (\c -> c /= quote && c /= '\\' && c > '\026')

escape :: Stream s m Char => ParsecT s u m Char
escape = short <|> numbered <|> named <|> control <?> "escape code"
  where
    short = choice (zipWith (\c meaning -> meaning <$ char c) "abfnrtv\\\"'" "\a\b\f\n\r\t\v\\\"'")
    numbered = (decimalDigits <|> (char 'o' >> inBase 8 octDigit) <|> (char 'x' >> inBase 16 hexDigit)) >>= \code ->
      if code > 0x10FFFF then fail "invalid escape sequence" else return (toEnum (fromInteger code))
    named = choice [c <$ try (string name) | (name, c) <- sortOn (negate . length . fst) controlNames]
    control = char '^' >> (\c -> toEnum (fromEnum c - 64)) <$> upper

controlNames :: [(String, Char)]
controlNames = zip (words "BEL BS HT LF VT FF CR SP") "\a\b\t\n\v\f\r " ++
  [(tail (showLitChar c ""), c) | c <- ['\0' .. '\6'] ++ ['\14' .. '\31'] ++ "\DEL"]
