{-# LANGUAGE GADTs #-}
-- | Formatted output in the manner of C, with any number of arguments.
module Text.Printf
  ( printf, hPrintf, PrintfType, HPrintfType, PrintfArg (..), IsChar (..)
  , FieldFormatter, FieldFormat (..), FormatAdjustment (..), FormatSign (..), vFmt
  , ModifierParser, FormatParse (..)
  , formatString, formatChar, formatInt, formatInteger, formatRealFloat
  , errorBadFormat, errorShortFormat, errorMissingArgument, errorBadArgument, perror
  ) where

import Data.Char (isDigit)
import Data.Int
import Data.List (stripPrefix)
import Data.Maybe (fromMaybe)
import Data.Word
import Numeric.Natural (Natural)
import System.IO (Handle, hPutStr)
import Text.Printf.Field

printf :: PrintfType r => String -> r
printf format = collect format []

hPrintf :: HPrintfType r => Handle -> String -> r
hPrintf handle format = collectFor handle format []

data Argument = Argument ModifierParser FieldFormatter

argument :: PrintfArg a => a -> Argument
argument x = Argument (parseFormat x) (formatArg x)

-- | Gathers the arguments, last first, until the result type says what to do with the text.
class PrintfType r where
  collect :: String -> [Argument] -> r

instance IsChar c => PrintfType [c] where
  collect format arguments = map fromChar (render format (reverse arguments))

instance a ~ () => PrintfType (IO a) where
  collect format arguments = putStr (render format (reverse arguments))

instance (PrintfArg a, PrintfType r) => PrintfType (a -> r) where
  collect format arguments x = collect format (argument x : arguments)

class HPrintfType r where
  collectFor :: Handle -> String -> [Argument] -> r

instance a ~ () => HPrintfType (IO a) where
  collectFor handle format arguments = hPutStr handle (render format (reverse arguments))

instance (PrintfArg a, HPrintfType r) => HPrintfType (a -> r) where
  collectFor handle format arguments x = collectFor handle format (argument x : arguments)

render :: String -> [Argument] -> String
render "" [] = ""
render "" _ = errorShortFormat
render ('%' : '%' : rest) arguments = '%' : render rest arguments
render ('%' : _) [] = errorMissingArgument
render "%" _ = errorShortFormat
render ('%' : rest) arguments = readFlags plain rest arguments
  where plain = FieldFormat Nothing Nothing Nothing Nothing False "" 'v'
render (c : rest) arguments = c : render rest arguments

-- | Reads one part of a conversion into the format, and goes on with what follows.
type Stage = FieldFormat -> String -> [Argument] -> String

readFlags, readWidth, readPrecision, convert :: Stage
readFlags format text = case text of
  '-' : rest -> readFlags format {fmtAdjust = Just LeftAdjust} rest
  '0' : rest -> readFlags format {fmtAdjust = fmtAdjust format `orElse` ZeroPad} rest
  '+' : rest -> readFlags format {fmtSign = Just SignPlus} rest
  ' ' : rest -> readFlags format {fmtSign = fmtSign format `orElse` SignSpace} rest
  '#' : rest -> readFlags format {fmtAlternate = True} rest
  _ -> readWidth format text
  where
    orElse old new = Just (fromMaybe new old)
readWidth format = readNumber $ \width -> readPrecision $ case width of
  Just n | n < 0 -> format {fmtWidth = Just (negate n), fmtAdjust = Just LeftAdjust}
  _ -> format {fmtWidth = width}
readPrecision format ('.' : text) =
  readNumber (\precision -> convert format {fmtPrecision = Just (maybe 0 (max 0) precision)}) text
readPrecision format text = convert format text
convert _ _ [] = errorMissingArgument
convert format text (Argument parse formatter : arguments) = case parse text of
  FormatParse modifiers letter rest ->
    formatter format {fmtModifiers = modifiers, fmtChar = letter} (render rest arguments)

-- | Digits, or a star that takes the number from the next argument.
readNumber :: (Maybe Int -> String -> [Argument] -> String) -> String -> [Argument] -> String
readNumber _ ('*' : _) [] = errorMissingArgument
readNumber next ('*' : rest) (Argument _ formatter : arguments) =
  next (Just (read (formatter decimal ""))) rest arguments
  where decimal = FieldFormat Nothing Nothing Nothing Nothing False "" 'd'
readNumber next text arguments = case span isDigit text of
  ("", _) -> next Nothing text arguments
  (digits, rest) -> next (Just (foldl addDigit 0 digits)) rest arguments
  where addDigit n digit = 10 * n + fromEnum digit - fromEnum '0'

data FormatParse = FormatParse {fpModifiers :: String, fpChar :: Char, fpRest :: String}

type ModifierParser = String -> FormatParse

class PrintfArg a where
  formatArg :: a -> FieldFormatter
  parseFormat :: a -> ModifierParser
  parseFormat _ = conversionAfter ""

conversionAfter :: String -> ModifierParser
conversionAfter modifiers (letter : rest) = FormatParse modifiers letter rest
conversionAfter _ "" = errorShortFormat

parseIntFormat :: a -> ModifierParser
parseIntFormat _ text = head (withModifier ++ [conversionAfter "" text])
  where
    withModifier =
      [conversionAfter name rest | (name, _) <- boundOfModifier, Just rest <- [stripPrefix name text]]

instance IsChar c => PrintfArg [c] where formatArg = formatString
instance PrintfArg Double where formatArg = formatRealFloat
instance PrintfArg Float where formatArg = formatRealFloat
instance PrintfArg Char where formatArg = formatChar; parseFormat = parseIntFormat
instance PrintfArg Integer where formatArg = formatInteger; parseFormat = parseIntFormat
instance PrintfArg Natural where formatArg = formatInteger . toInteger; parseFormat = parseIntFormat
instance PrintfArg Int where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Int8 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Int16 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Int32 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Int64 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Word where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Word8 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Word16 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Word32 where formatArg = formatInt; parseFormat = parseIntFormat
instance PrintfArg Word64 where formatArg = formatInt; parseFormat = parseIntFormat
