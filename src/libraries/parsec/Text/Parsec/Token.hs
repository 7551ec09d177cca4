{-# LANGUAGE RecordWildCards #-}
-- | The tokens of a programming language, from a description of it.
module Text.Parsec.Token (LanguageDef, GenLanguageDef (..), TokenParser, GenTokenParser (..), makeTokenParser) where

import Control.Monad (void, when)
import Control.Monad.Identity (Identity)
import Data.Char (isAlpha, isSpace, toLower, toUpper)
import Text.Parsec.Char
import Text.Parsec.Combinator
import Text.Parsec.Internal.Literals
import Text.Parsec.Prim

type LanguageDef u = GenLanguageDef String u Identity
type TokenParser u = GenTokenParser String u Identity

data GenLanguageDef s u m = LanguageDef
  { commentStart, commentEnd, commentLine :: String
  , nestedComments :: Bool
  , identStart, identLetter, opStart, opLetter :: ParsecT s u m Char
  , reservedNames, reservedOpNames :: [String]
  , caseSensitive :: Bool
  }

-- | All but 'decimal', 'hexadecimal' and 'octal' skip the white space after them.
data GenTokenParser s u m = TokenParser
  { identifier :: ParsecT s u m String
  , reserved :: String -> ParsecT s u m ()
  , operator :: ParsecT s u m String
  , reservedOp :: String -> ParsecT s u m ()
  , charLiteral :: ParsecT s u m Char
  , stringLiteral :: ParsecT s u m String
  , natural, integer :: ParsecT s u m Integer
  , float :: ParsecT s u m Double
  , naturalOrFloat :: ParsecT s u m (Either Integer Double)
  , decimal, hexadecimal, octal :: ParsecT s u m Integer
  , symbol :: String -> ParsecT s u m String
  , lexeme :: forall a. ParsecT s u m a -> ParsecT s u m a
  , whiteSpace :: ParsecT s u m ()
  , parens, braces, angles, brackets, squares :: forall a. ParsecT s u m a -> ParsecT s u m a
  , semi, comma, colon, dot :: ParsecT s u m String
  , semiSep, semiSep1, commaSep, commaSep1 :: forall a. ParsecT s u m a -> ParsecT s u m [a]
  }

makeTokenParser :: Stream s m Char => GenLanguageDef s u m -> GenTokenParser s u m
makeTokenParser language@LanguageDef {..} = TokenParser {..}
  where
    whiteSpace = blanksAndComments language
    lexeme p = p <* whiteSpace
    symbol = lexeme . string

    identifier = unreserved "word " (\name -> folded name `elem` map folded reservedNames)
      (word identStart identLetter <?> "identifier")
    operator = unreserved "operator " (`elem` reservedOpNames) (word opStart opLetter <?> "operator")
    word first others = (:) <$> first <*> many others
    folded = if caseSensitive then id else map toLower
    unreserved sort isReserved p = lexeme $ try $ p >>= \name ->
      name <$ when (isReserved name) (unexpected ("reserved " ++ sort ++ show name))

    reserved name = whole identLetter name (if caseSensitive then void (string name) else mapM_ (anyCase name) name)
    reservedOp name = whole opLetter name (void (string name))
    whole continuation name p = lexeme $ try $ p >> (notFollowedBy continuation <?> ("end of " ++ show name))
    anyCase name c = (if isAlpha c then char (toLower c) <|> char (toUpper c) else char c) <?> show name

    charLiteral = lexeme quotedChar <?> "character"
    stringLiteral = lexeme (quotedString <?> "literal string")
    natural = lexeme wholeNumber <?> "natural"
    integer = lexeme (lexeme (option id ((negate <$ char '-') <|> (id <$ char '+'))) <*> wholeNumber) <?> "integer"
    float = lexeme (decimal >>= fractionAfter) <?> "float"
    naturalOrFloat = lexeme anyNumber <?> "number"
    decimal = decimalDigits
    hexadecimal = hexDigits
    octal = octalDigits

    parens p = between (symbol "(") (symbol ")") p
    braces p = between (symbol "{") (symbol "}") p
    angles p = between (symbol "<") (symbol ">") p
    brackets p = between (symbol "[") (symbol "]") p
    squares p = brackets p
    semi = symbol ";"
    comma = symbol ","
    colon = symbol ":"
    dot = symbol "."
    semiSep p = sepBy p semi
    semiSep1 p = sepBy1 p semi
    commaSep p = sepBy p comma
    commaSep1 p = sepBy1 p comma

blanksAndComments :: Stream s m Char => GenLanguageDef s u m -> ParsecT s u m ()
blanksAndComments LanguageDef {..} = skipMany (choice kinds <?> "")
  where
    kinds = skipMany1 (satisfy isSpace) : [line | not (null commentLine)] ++ [block | not (null commentStart)]
    line = try (string commentLine) >> skipMany (satisfy (/= '\n'))
    block = try (string commentStart) >> inside
    inside = void (try (string commentEnd)) <|> (choice ([block | nestedComments] ++ [void anyChar]) >> inside)
      <?> "end of comment"
