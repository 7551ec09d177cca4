-- | Haskell's lexemes and numerals, as parsers.
module Text.Read.Lex
  ( Lexeme (..), Number, numberToInteger, numberToRational, lex, expect, hsLex, lexChar
  , readIntP, readOctP, readDecP, readHexP
  ) where

import Control.Monad (guard)
import GHC.Read.Lexer hiding (lex)
import Numeric (readDec, readHex, readInt, readOct)
import Prelude hiding (lex)
import qualified Prelude
import Text.ParserCombinators.ReadP

lex :: ReadP Lexeme
lex = readS_to_P lexeme

expect :: Lexeme -> ReadP ()
expect wanted = lex >>= guard . (== wanted)

hsLex :: ReadP String
hsLex = readS_to_P Prelude.lex

lexChar :: ReadP Char
lexChar = readS_to_P readLitChar

readIntP :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadP a
readIntP base isDigit value = readS_to_P (readInt base isDigit value)

readOctP, readDecP, readHexP :: (Eq a, Num a) => ReadP a
readOctP = readS_to_P readOct
readDecP = readS_to_P readDec
readHexP = readS_to_P readHex
