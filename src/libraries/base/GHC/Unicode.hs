{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Classes of characters. ASCII is decided here, and the rest by the runtime's Unicode tables.
module GHC.Unicode
  ( GeneralCategory (..), generalCategory
  , isAscii, isLatin1, isAsciiUpper, isAsciiLower, isControl, isPrint, isSpace, isUpper, isLower, isAlpha, isAlphaNum
  , isDigit, isOctDigit, isHexDigit, isPunctuation, isSymbol, isMark, isNumber, isSeparator
  , toUpper, toLower, toTitle, digitToInt
  ) where

import GHC.Base
import GHC.Enum
import GHC.Ix
import GHC.Num
import GHC.Show

data GeneralCategory
  = UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
  | NonSpacingMark | SpacingCombiningMark | EnclosingMark
  | DecimalNumber | LetterNumber | OtherNumber
  | ConnectorPunctuation | DashPunctuation | OpenPunctuation | ClosePunctuation
  | InitialQuote | FinalQuote | OtherPunctuation
  | MathSymbol | CurrencySymbol | ModifierSymbol | OtherSymbol
  | Space | LineSeparator | ParagraphSeparator
  | Control | Format | Surrogate | PrivateUse | NotAssigned
  deriving (Show, Eq, Ord, Enum, Bounded, Ix)

generalCategory :: Char -> GeneralCategory
generalCategory (C# c) = toEnum (I# (generalCategory# c))

inCategories :: GeneralCategory -> GeneralCategory -> Char -> Bool
inCategories first final (C# c) = case generalCategory# c of
  category -> isTrue# (category >=# dataToTag# first) && isTrue# (category <=# dataToTag# final)

isAscii, isLatin1, isAsciiUpper, isAsciiLower, isDigit, isOctDigit, isHexDigit :: Char -> Bool
isAscii c = c < '\x80'
isLatin1 c = c <= '\xFF'
isAsciiUpper c = c <= 'Z' && c >= 'A'
isAsciiLower c = c >= 'a' && c <= 'z'
isDigit c = c <= '9' && c >= '0'
isOctDigit c = c <= '7' && c >= '0'
isHexDigit c = isDigit c || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F')

isSpace, isUpper, isLower, isAlpha, isAlphaNum, isControl, isPrint :: Char -> Bool
isSpace c
  | c > ' ' = c >= '\xA0' && inCategories Space Space c
  | otherwise = c == ' ' || (c >= '\t' && c <= '\r')
isUpper c
  | isAscii c = isAsciiUpper c
  | otherwise = inCategories UppercaseLetter UppercaseLetter c || inCategories TitlecaseLetter TitlecaseLetter c
isLower c = if isAscii c then isAsciiLower c else inCategories LowercaseLetter LowercaseLetter c
isAlpha c = if isAscii c then isAsciiLower c || isAsciiUpper c else inCategories UppercaseLetter OtherLetter c
isAlphaNum c = isAlpha c || isNumber c
isControl c = c < ' ' || (c >= '\DEL' && c < '\xA0')
isPrint c = inCategories UppercaseLetter Space c

isPunctuation, isSymbol, isMark, isNumber, isSeparator :: Char -> Bool
isPunctuation c = inCategories ConnectorPunctuation OtherPunctuation c
isSymbol c = inCategories MathSymbol OtherSymbol c
isMark c = inCategories NonSpacingMark EnclosingMark c
isNumber c = if isAscii c then isDigit c else inCategories DecimalNumber OtherNumber c
isSeparator c = inCategories Space ParagraphSeparator c

toUpper, toLower, toTitle :: Char -> Char
toUpper (C# c) = C# (toUpper# c)
toLower (C# c) = C# (toLower# c)
toTitle (C# c) = C# (toTitle# c)

digitToInt :: Char -> Int
digitToInt c
  | isDigit c = ord c - ord '0'
  | c >= 'a' && c <= 'f' = ord c - ord 'a' + 10
  | c >= 'A' && c <= 'F' = ord c - ord 'A' + 10
  | otherwise = errorWithoutStackTrace ("Char.digitToInt: not a digit " ++ show c)
