{-# LANGUAGE NoImplicitPrelude #-}

-- | Conversion from text.
module GHC.Read
  ( Read (..), ReadS, ReadPrec (..), reads, readParen, readListDefault, readListPrecDefault
  , lex, lexLitChar, readLitChar, lexDigits
  , lexP, expectP, paren, parens, list, choose
  ) where

import GHC.Base
import GHC.Float.Instances
import GHC.List
import GHC.Monoid
import GHC.Num
import GHC.Read.Lexer
import GHC.Real
import GHC.Tuple ()
import GHC.Unicode

-- | A parser that is told the precedence of its context. "Text.ParserCombinators.ReadPrec" has its operations.
newtype ReadPrec a = ReadPrec (Int -> ReadS a)

class Read a where
  readsPrec :: Int -> ReadS a
  readList :: ReadS [a]
  readPrec :: ReadPrec a
  readListPrec :: ReadPrec [a]
  readsPrec precedence = case readPrec of ReadPrec parser -> parser precedence
  readList = readListDefault
  readPrec = ReadPrec readsPrec
  readListPrec = ReadPrec (\_ -> readList)

reads :: Read a => ReadS a
reads = readsPrec 0

-- | Allows any number of parentheses around a value. The flag asks for at least one pair.
readParen :: Bool -> ReadS a -> ReadS a
readParen required parser text = if required then enclosed else parser text ++ enclosed
  where
    enclosed = [(x, rest) | inside <- skip '(' text, (x, end) <- readParen False parser inside, rest <- skip ')' end]

-- | The text after a character that is a lexeme by itself, if that comes next.
skip :: Char -> String -> [String]
skip wanted (c : rest)
  | c == wanted = [rest]
  | isSpace c = skip wanted rest
skip _ _ = []

readListDefault :: Read a => ReadS [a]
readListDefault = listOf reads

listOf :: ReadS a -> ReadS [a]
listOf item = readParen False (\text -> concatMap opened (skip '[' text))
  where
    opened text = [([], rest) | rest <- skip ']' text] ++ element [] text
    element done text = case item text of
      [(x, rest)] -> continue (x : done) rest
      parses -> concat [continue (x : done) rest | (x, rest) <- parses]
    continue done text = case skip ',' text of
      [rest] -> element done rest
      _ -> [(reverse done, rest) | rest <- skip ']' text]

readListPrecDefault :: Read a => ReadPrec [a]
readListPrecDefault = ReadPrec (\_ -> readListDefault)

-- Pieces of hand-written instances

lexP :: ReadPrec Lexeme
lexP = ReadPrec (\_ -> lexeme)

expectP :: Lexeme -> ReadPrec ()
expectP wanted = ReadPrec (\_ text -> [((), rest) | (token, rest) <- lexeme text, token == wanted])

-- | Exactly one pair of parentheses around a value, and any number of them.
paren, parens :: ReadPrec a -> ReadPrec a
paren (ReadPrec parser) =
  ReadPrec (\_ text -> [(x, rest) | inside <- skip '(' text, (x, end) <- parser 0 inside, rest <- skip ')' end])
parens (ReadPrec parser) = ReadPrec (\level text -> parser level text ++ readParen True (parser 0) text)

list :: ReadPrec a -> ReadPrec [a]
list (ReadPrec parser) = ReadPrec (\_ -> listOf (parser 0))

-- | Each parser follows its name.
choose :: [(String, ReadPrec a)] -> ReadPrec a
choose options = ReadPrec $ \level text ->
  concat [parser level rest | (token, rest) <- lex text, (name, ReadPrec parser) <- options, token == name]

-- Sequencing

readPure :: a -> ReadS a
readPure x text = [(x, text)]

readApply :: ReadS (a -> b) -> ReadS a -> ReadS b
readApply function argument text = [(f x, rest) | (f, middle) <- function text, (x, rest) <- argument middle]

-- | Runs a parser, and then expects the given lexeme.
readToken :: ReadS a -> String -> ReadS a
readToken parser wanted text = [(x, rest) | (x, middle) <- parser text, (token, rest) <- lex middle, token == wanted]

readChoice :: [ReadS a] -> ReadS a
readChoice parsers text = concatMap ($ text) parsers

-- | A constructor with its fields. The flag says whether the context lets it go without parentheses.
readConstructor :: Bool -> ReadS a -> ReadS a
readConstructor mayBeBare = readParen (not mayBeBare)

-- Numbers

-- | As in GHC, a negative number needs no parentheses in any context.
readNumber :: Num a => (Lexeme -> Maybe a) -> Int -> ReadS a
readNumber convert _ text = case lexeme text of
  [(Symbol "-", after)] -> [(negate x, rest) | (token, rest) <- lexeme after, Just x <- [convert token]]
  [(Punc "(", inside)] -> [(x, rest) | (x, end) <- readNumber convert 0 inside, rest <- skip ')' end]
  [(token, rest)] | Just x <- convert token -> [(x, rest)]
  _ -> []

wholeNumber :: Num a => Lexeme -> Maybe a
wholeNumber (Number (Whole n)) = Just $! fromInteger n
wholeNumber _ = Nothing

floatingNumber :: Fractional a => Lexeme -> Maybe a
floatingNumber (Number n) = Just (numberToFractional n)
floatingNumber (Ident "NaN") = Just (0 / 0)
floatingNumber (Ident "Infinity") = Just (1 / 0)
floatingNumber _ = Nothing

instance Read Int where
  readsPrec = readNumber wholeNumber

instance Read Word where
  readsPrec = readNumber wholeNumber

instance Read Integer where
  readsPrec = readNumber wholeNumber

instance Read Double where
  readsPrec = readNumber floatingNumber

instance Read Float where
  readsPrec = readNumber floatingNumber

instance (Integral a, Read a) => Read (Ratio a) where
  readsPrec precedence = readParen (precedence > ratioPrec) $
    readApply (readToken (readApply (readPure (%)) (readsPrec ratioPrec1)) "%") (readsPrec ratioPrec1)

-- Other basic types

instance Read Char where
  readsPrec _ = readParen False (\text -> [(c, rest) | (Char c, rest) <- lexeme text])
  readList text = readParen False quoted text ++ readListDefault text
    where
      quoted inside = [(s, rest) | (String s, rest) <- lexeme inside]

instance Read a => Read [a] where
  readsPrec _ = readList

deriving instance Read Bool
deriving instance Read Ordering
deriving instance Read GeneralCategory
deriving instance Read a => Read (Maybe a)
deriving instance Read a => Read (NonEmpty a)

-- Tuples

readTuple :: ReadS a -> ReadS a
readTuple fields = readParen False $ \text ->
  [(x, rest) | inside <- skip '(' text, (x, end) <- fields inside, rest <- skip ')' end]

field :: Read a => ReadS (a -> b) -> ReadS b
field earlier = readApply earlier (\text -> concatMap reads (skip ',' text))

instance Read () where
  readsPrec _ = readTuple (readPure ())

instance (Read a, Read b) => Read (a, b) where
  readsPrec _ = readTuple (field (readApply (readPure (,)) reads))

instance (Read a, Read b, Read c) => Read (a, b, c) where
  readsPrec _ = readTuple (field (field (readApply (readPure (,,)) reads)))

instance (Read a, Read b, Read c, Read d) => Read (a, b, c, d) where
  readsPrec _ = readTuple (field (field (field (readApply (readPure (,,,)) reads))))

instance (Read a, Read b, Read c, Read d, Read e) => Read (a, b, c, d, e) where
  readsPrec _ = readTuple (field (field (field (field (readApply (readPure (,,,,)) reads)))))

instance (Read a, Read b, Read c, Read d, Read e, Read f) => Read (a, b, c, d, e, f) where
  readsPrec _ = readTuple (field (field (field (field (field (readApply (readPure (,,,,,)) reads))))))

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g) => Read (a, b, c, d, e, f, g) where
  readsPrec _ = readTuple (field (field (field (field (field (field (readApply (readPure (,,,,,,)) reads)))))))
