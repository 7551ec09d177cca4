-- | Formatting one value as one conversion of printf directs.
module Text.Printf.Field
  ( FieldFormat (..), FieldFormatter, FormatAdjustment (..), FormatSign (..), IsChar (..), vFmt
  , formatString, formatChar, formatInt, formatInteger, formatRealFloat, boundOfModifier
  , perror, errorBadFormat, errorShortFormat, errorMissingArgument, errorBadArgument
  ) where

import Control.Applicative ((<|>))
import Data.Char (chr, intToDigit, isUpper, ord, toLower, toUpper)
import Data.Maybe (fromMaybe)
import Numeric

data FormatAdjustment = LeftAdjust | ZeroPad

data FormatSign = SignPlus | SignSpace

data FieldFormat = FieldFormat
  { fmtWidth :: Maybe Int
  , fmtPrecision :: Maybe Int
  , fmtAdjust :: Maybe FormatAdjustment
  , fmtSign :: Maybe FormatSign
  , fmtAlternate :: Bool
  , fmtModifiers :: String
  , fmtChar :: Char
  }

type FieldFormatter = FieldFormat -> ShowS

-- | Lets instances be given for strings without naming the type of the list's elements.
class IsChar c where
  toChar :: c -> Char
  fromChar :: Char -> c

instance IsChar Char where
  toChar c = c
  fromChar c = c

-- | Says which conversion @%v@ stands for.
vFmt :: Char -> FieldFormat -> FieldFormat
vFmt letter format = if fmtChar format == 'v' then format {fmtChar = letter} else format

perror :: String -> a
perror message = errorWithoutStackTrace ("printf: " ++ message)

errorBadFormat :: Char -> a
errorBadFormat letter = perror ("bad formatting char " ++ show letter)

errorShortFormat, errorMissingArgument, errorBadArgument :: a
errorShortFormat = perror "formatting string ended prematurely"
errorMissingArgument = perror "argument list ended prematurely"
errorBadArgument = perror "bad argument"

-- | Fills the field. Zeros go between the prefix and the body.
padded :: FieldFormat -> String -> String -> ShowS
padded format prefix body = case fmtAdjust format of
  Just LeftAdjust -> showString prefix . showString body . filler ' '
  Just ZeroPad -> showString prefix . filler '0' . showString body
  Nothing -> filler ' ' . showString prefix . showString body
  where
    filler c = case fmtWidth format of
      Nothing -> id
      Just width -> showString (replicate (width - length prefix - length body) c)

signOf :: FieldFormat -> Bool -> String
signOf _ True = "-"
signOf format False = case fmtSign format of
  Just SignPlus -> "+"
  Just SignSpace -> " "
  Nothing -> ""

formatString :: IsChar c => [c] -> FieldFormatter
formatString text format = case fmtChar (vFmt 's' format) of
  's' -> padded format "" (map toChar (maybe text (`take` text) (fmtPrecision format)))
  other -> errorBadFormat other

formatChar :: Char -> FieldFormatter
formatChar c = formatIntegral (Just 0) (toInteger (ord c)) . vFmt 'c'

formatInt :: (Integral a, Bounded a) => a -> FieldFormatter
formatInt n = formatIntegral (Just (toInteger (minBound `asTypeOf` n))) (toInteger n)

formatInteger :: Integer -> FieldFormatter
formatInteger = formatIntegral Nothing

-- | The length modifiers, longest first, with the least value of the C type that each names.
boundOfModifier :: [(String, Integer)]
boundOfModifier =
  [(name, negate (2 ^ (bits - 1 :: Int)))
  | (name, bits) <- [("hh", 8), ("h", 16), ("ll", 64), ("l", 32), ("L", 64)]]

-- | The unsigned conversions show a negative number in two's complement, which needs the least
-- value of its type.
formatIntegral :: Maybe Integer -> Integer -> FieldFormatter
formatIntegral least n given = case fmtChar format of
  'd' -> signed
  'i' -> signed
  'u' -> unsigned 10 "" id
  'x' -> unsigned 16 "0x" id
  'X' -> unsigned 16 "0X" (map toUpper)
  'b' -> unsigned 2 "0b" id
  'o' -> unsigned 8 "0" id
  'c' -> character
  other -> errorBadFormat other
  where
    format = case (fmtPrecision given, fmtAdjust given) of
      (Just _, Just ZeroPad) -> vFmt 'd' given {fmtAdjust = Nothing}
      _ -> vFmt 'd' given
    toPrecision digits = case fmtPrecision format of
      Nothing -> digits
      Just 0 | n == 0 -> ""
      Just precision -> replicate (precision - length digits) '0' ++ digits
    signed = padded format (signOf format (n < 0)) (toPrecision (show (abs n)))
    unsigned radix prefix setCase =
      let digits = toPrecision (setCase (showIntAtBase radix intToDigit wrapped ""))
          wanted = fmtAlternate format && n /= 0 && not (radix == 8 && take 1 digits == "0")
       in padded format (if wanted then prefix else "") digits
    wrapped
      | n >= 0 = n
      | otherwise = n - 2 * fromMaybe errorBadArgument bound
    bound = lookup (fmtModifiers format) boundOfModifier <|> least
    character
      | 0 <= n && n <= toInteger (ord maxBound)
      , Nothing <- fmtPrecision format
      , "" <- fmtModifiers format = padded format "" [chr (fromInteger n)]
      | otherwise = perror "illegal char conversion"

formatRealFloat :: RealFloat a => a -> FieldFormatter
formatRealFloat x format = case setCase (render (fmtPrecision format) x "") of
  '-' : digits -> padded format "-" digits
  digits -> padded format (signOf format False) digits
  where
    letter = fmtChar (vFmt 'g' format)
    setCase = if isUpper letter then map toUpper else id
    render = case toLower letter of
      'e' -> showEFloat
      'f' -> if fmtAlternate format then showFFloatAlt else showFFloat
      'g' -> if fmtAlternate format then showGFloatAlt else showGFloat
      _ -> errorBadFormat letter
