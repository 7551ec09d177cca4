{-# LANGUAGE NoImplicitPrelude #-}

-- | Showing and reading numbers in a chosen base or form.
module Numeric
  ( showSigned, showIntAtBase, showInt, showHex, showOct
  , showEFloat, showFFloat, showGFloat, showFFloatAlt, showGFloatAlt, showFloat, showHFloat, floatToDigits
  , readSigned, readInt, readDec, readOct, readHex, readFloat, lexDigits, fromRat, Floating (..)
  ) where

import GHC.Base
import GHC.Float.Instances
import GHC.List
import GHC.Num
import GHC.Read
import GHC.Read.Lexer
import GHC.Real
import GHC.Show
import GHC.Unicode

showIntAtBase :: (Integral a, Show a) => a -> (Int -> Char) -> a -> ShowS
showIntAtBase base toDigit number
  | base <= 1 = errorWithoutStackTrace ("Numeric.showIntAtBase: applied to unsupported base " ++ show base)
  | number < 0 = errorWithoutStackTrace ("Numeric.showIntAtBase: applied to negative number " ++ show number)
  | otherwise = go number
  where
    go n rest = case quotRem n base of
      (higher, low) ->
        let !digit = toDigit (fromIntegral low) in if higher == 0 then digit : rest else go higher (digit : rest)

showInt :: Integral a => a -> ShowS
showInt n
  | n < 0 = errorWithoutStackTrace "Numeric.showInt: can't show negative numbers"
  | otherwise = shows (toInteger n)

showHex, showOct :: (Integral a, Show a) => a -> ShowS
showHex = showIntAtBase 16 intToDigit
showOct = showIntAtBase 8 intToDigit

-- | The @Alt@ forms keep the decimal point when there are no decimals.
showEFloat, showFFloat, showGFloat, showFFloatAlt, showGFloatAlt :: RealFloat a => Maybe Int -> a -> ShowS
showEFloat decimals x = showString (formatRealFloat FFExponent decimals x)
showFFloat decimals x = showString (formatRealFloat FFFixed decimals x)
showGFloat decimals x = showString (formatRealFloat FFGeneric decimals x)
showFFloatAlt decimals x = showString (formatRealFloatAlt FFFixed decimals True x)
showGFloatAlt decimals x = showString (formatRealFloatAlt FFGeneric decimals True x)

readInt :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadS a
readInt base isValid valueOf text = case span isValid text of
  ([], _) -> []
  (digits, rest) -> [(foldl' (\total digit -> total * base + fromIntegral (valueOf digit)) 0 digits, rest)]

readInBase :: Num a => Int -> (Char -> Bool) -> ReadS a
readInBase base isValid text =
  [(fromInteger (digitsValue base digits), rest) | (digits@(_ : _), rest) <- [span isValid text]]

readDec, readOct, readHex :: (Eq a, Num a) => ReadS a
readDec = readInBase 10 isDigit
readOct = readInBase 8 isOctDigit
readHex = readInBase 16 isHexDigit

readFloat :: RealFrac a => ReadS a
readFloat text = [(fromRational (numberToRational n), rest) | (Number n, rest) <- lexeme text]

readSigned :: Real a => ReadS a -> ReadS a
readSigned readPositive = readParen False (\text -> unsigned text ++ negative text)
  where
    unsigned text = [(n, rest) | (token, rest) <- lex text, (n, []) <- readPositive token]
    negative text = [(negate n, rest) | ("-", more) <- lex text, (n, rest) <- unsigned more]

fromRat :: RealFloat a => Rational -> a
fromRat = fromRational

showHFloat :: RealFloat a => a -> ShowS
showHFloat x
  | isNaN x = showString "NaN"
  | isInfinite x = showString (if x < 0 then "-Infinity" else "Infinity")
  | x < 0 || isNegativeZero x = showChar '-' . showHFloat (negate x)
  | x == 0 = showString "0x0p+0"
  | otherwise = showString "0x1" . showString (if null rest then "" else '.' : nibbles rest) . showChar 'p' . shows (place - 1)
  where
    (_ : rest, place) = floatToDigits 2 x
    nibbles [] = []
    nibbles bits = intToDigit (foldl (\total bit -> 2 * total + bit) 0 (take 4 (bits ++ repeat 0))) : nibbles (drop 4 bits)
