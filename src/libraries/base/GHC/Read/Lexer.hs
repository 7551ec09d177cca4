{-# LANGUAGE NoImplicitPrelude #-}

-- | Haskell's lexemes, as 'read' sees them.
module GHC.Read.Lexer
  ( ReadS, Lexeme (..), Number (..), lexeme, lex, lexLitChar, readLitChar, lexDigits, digitsValue
  , numberToInteger, numberToRational, numberToFractional
  ) where

import GHC.Base
import GHC.Integer
import GHC.List
import GHC.Num
import GHC.Real
import GHC.Show
import GHC.Unicode

type ReadS a = String -> [(a, String)]

data Lexeme = Char Char | String String | Punc String | Ident String | Symbol String | Number Number | EOF
  deriving (Eq, Show)

-- | 'Scaled' has a point or an exponent. It holds all the digits, and the power of ten that multiplies them.
data Number = Whole Integer | Scaled Integer Integer
  deriving (Eq, Show)

-- | A value, the number of characters that it took, and the text after them.
data Scan a = Scanned a !Int String | Failed

lexeme :: ReadS Lexeme
lexeme text = values (scanLexeme (dropWhile isSpace text))

lex :: ReadS String
lex text = spelling scanLexeme (dropWhile isSpace text)

readLitChar :: ReadS Char
readLitChar text = values (scanLiteralChar text)

lexLitChar :: ReadS String
lexLitChar text = [(token, dropEmptyEscapes rest) | (token, rest) <- spelling scanChar text]

lexDigits :: ReadS String
lexDigits text = [found | found@(_ : _, _) <- [splitWhile isDigit text]]

values :: Scan a -> [(a, String)]
values (Scanned value _ rest) = [(value, rest)]
values Failed = []

spelling :: (String -> Scan a) -> ReadS String
spelling scanner text = case scanner text of
  Scanned _ size rest -> [(take size text, rest)]
  Failed -> []

-- | Wraps the value, and counts the characters that came before it.
after :: Int -> (a -> b) -> Scan a -> Scan b
after skipped wrap (Scanned value size rest) = Scanned (wrap value) (skipped + size) rest
after _ _ Failed = Failed

-- | A strict 'span', which allocates less.
splitWhile :: (Char -> Bool) -> String -> (String, String)
splitWhile holds (c : cs) | holds c = case splitWhile holds cs of (front, rest) -> (c : front, rest)
splitWhile _ rest = ([], rest)

scanLexeme :: String -> Scan Lexeme
scanLexeme [] = Scanned EOF 0 []
scanLexeme text@(c : cs)
  | isDigit c = after 0 Number (scanNumber text)
  | isAlpha c || c == '_' = run Ident (\next -> isAlphaNum next || next == '_' || next == '\'')
  | c == '"' = scanString [] 1 cs
  | c == '\'' = case scanChar cs of
      Scanned value size ('\'' : rest) | size > 1 || value /= '\'' -> Scanned (Char value) (size + 2) rest
      _ -> Failed
  | isSpecial c = Scanned (Punc [c]) 1 cs
  | isOperatorChar c = run operator isOperatorChar
  | otherwise = Failed
  where
    run wrap holds = case splitWhile holds text of (token, rest) -> Scanned (wrap token) (length token) rest
    operator token = if token `elem` reservedOperators then Punc token else Symbol token

reservedOperators :: [String]
reservedOperators = ["..", "::", "=", "\\", "|", "<-", "->", "@", "~", "=>"]

isSpecial, isOperatorChar :: Char -> Bool
isSpecial c = c `elem` ",;()[]{}`"
isOperatorChar c
  | isAscii c = c `elem` "!@#$%&*+./<=>?\\^|-~:"
  | otherwise = isSymbol c || generalCategory c `elem` [ConnectorPunctuation, DashPunctuation, OtherPunctuation]

-- Numbers

scanNumber :: String -> Scan Number
scanNumber ('0' : marker : text) | Scanned n size rest <- scanInBase (toLower marker) text =
  Scanned (Whole n) (size + 2) rest
scanNumber text = scanDecimal text

scanInBase :: Char -> String -> Scan Integer
scanInBase 'x' text = scanDigits 16 isHexDigit text
scanInBase 'o' text = scanDigits 8 isOctDigit text
scanInBase _ _ = Failed

scanDigits :: Int -> (Char -> Bool) -> String -> Scan Integer
scanDigits base isValid text = case splitWhile isValid text of
  ([], _) -> Failed
  (digits, rest) -> Scanned (digitsValue base digits) (length digits) rest

digitsValue :: Int -> String -> Integer
digitsValue base digits = integerFromDigits base (map digitToInt digits)

scanDecimal :: String -> Scan Number
scanDecimal text = case splitWhile isDigit text of
  ([], _) -> Failed
  (whole, '.' : more@(next : _)) | isDigit next -> case splitWhile isDigit more of
    (fraction, rest) -> withExponent (whole ++ fraction) (length fraction) rest
  (whole, rest) -> withExponent whole 0 rest
  where
    withExponent digits decimals rest = case scanExponent rest of
      Scanned power more remaining -> Scanned (Scaled value (power - toInteger decimals)) (size + more) remaining
      Failed -> Scanned (if decimals == 0 then Whole value else Scaled value (toInteger (negate decimals))) size rest
      where
        value = digitsValue 10 digits
        size = length digits + signum decimals

scanExponent :: String -> Scan Integer
scanExponent (marker : text) | marker == 'e' || marker == 'E' = case text of
  '-' : digits -> after 2 negate (scanDigits 10 isDigit digits)
  '+' : digits -> after 2 id (scanDigits 10 isDigit digits)
  digits -> after 1 id (scanDigits 10 isDigit digits)
scanExponent _ = Failed

numberToInteger :: Number -> Maybe Integer
numberToInteger (Whole n) = Just n
numberToInteger (Scaled _ _) = Nothing

numberToRational :: Number -> Rational
numberToRational (Whole n) = n :% 1
numberToRational (Scaled digits power) = if power < 0 then digits % 10 ^ negate power else (digits * 10 ^ power) :% 1

-- | For 'Float' and 'Double'. A power far outside their range is brought nearer, which gives the same zero or
-- infinity without working out a number of that many digits.
numberToFractional :: Fractional a => Number -> a
numberToFractional (Scaled digits power) | digits > 0 = fromRational (numberToRational (Scaled digits bounded))
  where
    bounded = min 400 (max (negate (400 + toInteger (integerLog2 digits))) power)
numberToFractional (Scaled _ _) = 0
numberToFractional whole = fromRational (numberToRational whole)

-- Characters and strings

scanChar :: String -> Scan Char
scanChar ('\\' : escape) = after 1 id (scanEscape escape)
scanChar (c : rest) = Scanned c 1 rest
scanChar [] = Failed

scanLiteralChar :: String -> Scan Char
scanLiteralChar text = case scanChar text of
  Scanned c size rest -> Scanned c size (dropEmptyEscapes rest)
  Failed -> Failed

dropEmptyEscapes :: String -> String
dropEmptyEscapes ('\\' : '&' : rest) = dropEmptyEscapes rest
dropEmptyEscapes rest = rest

scanEscape :: String -> Scan Char
scanEscape [] = Failed
scanEscape ('^' : c : rest) | c >= '@' && c <= '_' = Scanned (unsafeChr (ord c - ord '@')) 2 rest
scanEscape text@(c : rest)
  | Just meaning <- lookup c (zip "abfnrtv\\\"'" "\a\b\f\n\r\t\v\\\"'") = Scanned meaning 1 rest
  | isDigit c = codePoint (scanDigits 10 isDigit text)
  | toLower c `elem` "xo" = codePoint (after 1 id (scanInBase (toLower c) rest))
  | otherwise = foldr named Failed controlNames
  where
    codePoint (Scanned n size more) | n <= 0x10FFFF = Scanned (unsafeChr (fromInteger n)) size more
    codePoint _ = Failed
    named (name, meaning) others = case splitAt (length name) text of
      (front, more) -> if front == name then Scanned meaning (length name) more else others

-- | SOH comes before SO, its prefix.
controlNames :: [(String, Char)]
controlNames = ("DEL", '\DEL') : zip asciiTab (map unsafeChr (iterate (+ 1) 0))

scanString :: String -> Int -> String -> Scan Lexeme
scanString done !size text = case text of
  '"' : rest -> Scanned (String (reverse done)) (size + 1) rest
  '\\' : '&' : rest -> scanString done (size + 2) rest
  '\\' : gap@(c : _) | isSpace c -> case splitWhile isSpace gap of
    (spaces, '\\' : rest) -> scanString done (size + length spaces + 2) rest
    _ -> Failed
  _ -> case scanChar text of
    Scanned c more rest -> scanString (c : done) (size + more) rest
    Failed -> Failed
