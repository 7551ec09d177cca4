{-# LANGUAGE NoImplicitPrelude #-}

-- | Conversion from text.
module Text.Read
  ( Read (..), ReadS, reads, read, readParen, lex, module Text.ParserCombinators.ReadPrec
  , Lexeme (..), lexP, parens, readListDefault, readListPrecDefault, readEither, readMaybe
  ) where

import Data.Either
import GHC.Base
import GHC.List
import GHC.Read
import GHC.Read.Lexer
import GHC.Unicode
import Text.ParserCombinators.ReadPrec

readEither :: Read a => String -> Either String a
readEither text = case [x | (x, rest) <- reads text, all isSpace rest] of
  [x] -> Right x
  [] -> Left "Prelude.read: no parse"
  _ -> Left "Prelude.read: ambiguous parse"

readMaybe :: Read a => String -> Maybe a
readMaybe text = either (const Nothing) Just (readEither text)

read :: Read a => String -> a
read text = either errorWithoutStackTrace id (readEither text)
