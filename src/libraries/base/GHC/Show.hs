{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Conversion to text.
module GHC.Show
  ( Show (..), ShowS, shows, showChar, showString, showParen, showListWith, showList__, showSpace, showCommaSpace
  , showLitChar, showLitString, intToDigit, asciiTab, appPrec, appPrec1
  ) where

import GHC.Base
import GHC.Integer
import GHC.List
import GHC.Num
import GHC.Stack.Types
import GHC.Types

type ShowS = String -> String

class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ x rest = show x ++ rest
  show x = showsPrec 0 x []
  showList xs rest = showListWith shows xs rest

shows :: Show a => a -> ShowS
shows = showsPrec 0

showChar :: Char -> ShowS
showChar c rest = c : rest

showString :: String -> ShowS
showString text rest = text ++ rest

showParen :: Bool -> ShowS -> ShowS
showParen wanted inner rest = if wanted then '(' : inner (')' : rest) else inner rest

showSpace, showCommaSpace :: ShowS
showSpace rest = ' ' : rest
showCommaSpace rest = ',' : ' ' : rest

showListWith, showList__ :: (a -> ShowS) -> [a] -> ShowS
showListWith = showEnclosed '[' ']'
showList__ = showListWith

showEnclosed :: Char -> Char -> (a -> ShowS) -> [a] -> ShowS
showEnclosed open close _ [] rest = open : close : rest
showEnclosed open close showItem (first : others) rest = open : showItem first (go others)
  where
    go [] = close : rest
    go (x : xs) = ',' : showItem x (go xs)

-- | The precedence of application, and one more.
appPrec, appPrec1 :: Int
appPrec = 10
appPrec1 = 11

-- Whole numbers

instance Show Int where
  showsPrec precedence (I# n) rest
    | isTrue# (n >=# 0#) = showWord (int2Word# n) rest
    | otherwise = showNegative precedence n rest

showNegative :: Int -> Int# -> ShowS
showNegative precedence n rest
  | precedence > 6 = '(' : '-' : showWord (int2Word# (negateInt# n)) (')' : rest)
  | otherwise = '-' : showWord (int2Word# (negateInt# n)) rest
{-# NOINLINE showNegative #-}

instance Show Word where
  showsPrec _ (W# n) rest = showWord n rest

instance Show Integer where
  showsPrec precedence (IS n) rest = showsPrec precedence (I# n) rest
  showsPrec precedence big rest = showParen (precedence > 6 && integerIsNegative big) (integerShows big) rest

showWord :: Word# -> ShowS
showWord n rest
  | isTrue# (ltWord# n 10##) = let !digit = decimal n in digit : rest
  | otherwise = let !digit = decimal (remWord# n 10##) in showWord (quotWord# n 10##) (digit : rest)
  where
    decimal d = C# (chr# (word2Int# d +# 48#))

intToDigit :: Int -> Char
intToDigit n
  | n >= 0 && n <= 9 = unsafeChr (ord '0' + n)
  | n >= 10 && n <= 15 = unsafeChr (ord 'a' + n - 10)
  | otherwise = errorWithoutStackTrace ("Char.intToDigit: not a digit " ++ show n)

-- Characters

instance Show Char where
  showsPrec _ '\'' rest = "'\\''" ++ rest
  showsPrec _ c rest = '\'' : showLitChar c ('\'' : rest)
  showList text rest = '"' : showLitString text ('"' : rest)

showLitString :: String -> ShowS
showLitString [] rest = rest
showLitString ('"' : cs) rest = '\\' : '"' : showLitString cs rest
showLitString (c : cs) rest = showLitChar c (showLitString cs rest)

showLitChar :: Char -> ShowS
showLitChar c rest
  | c > '\DEL' = '\\' : shows (ord c) (separatedFrom (\next -> next >= '0' && next <= '9') rest)
  | c == '\DEL' = "\\DEL" ++ rest
  | c == '\\' = '\\' : '\\' : rest
  | c >= ' ' = c : rest
  | c >= '\a' && c <= '\r' = '\\' : "abtnvfr" !! (ord c - ord '\a') : rest
  | c == '\SO' = "\\SO" ++ separatedFrom (== 'H') rest
  | otherwise = '\\' : asciiTab !! ord c ++ rest

-- | Puts the empty escape before text whose first character would lengthen the escape in front of it.
separatedFrom :: (Char -> Bool) -> ShowS
separatedFrom continues rest = case rest of
  next : _ | continues next -> '\\' : '&' : rest
  _ -> rest

-- | The names of the characters from NUL to the space.
asciiTab :: [String]
asciiTab =
  [ "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR", "SO", "SI"
  , "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS", "RS", "US", "SP"
  ]

-- Other basic types

instance Show () where
  showsPrec _ () rest = '(' : ')' : rest

instance Show a => Show [a] where
  showsPrec _ = showList

deriving instance Show Bool
deriving instance Show Ordering
deriving instance Show a => Show (Maybe a)
deriving instance Show SrcLoc
