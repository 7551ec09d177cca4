{-# LANGUAGE NoImplicitPrelude, RankNTypes #-}

-- | Parsers that follow all their alternatives at once, so that the shortest parse comes first.
module Text.ParserCombinators.ReadP
  ( ReadP, get, look, (+++), (<++), gather, pfail, eof, satisfy, char, string, munch, munch1, skipSpaces, choice
  , count, between, option, optional, many, many1, skipMany, skipMany1, sepBy, sepBy1, endBy, endBy1
  , chainr, chainl, chainl1, chainr1, manyTill, ReadS, readP_to_S, readS_to_P
  ) where

import Control.Monad (replicateM)
import Control.Monad.Fail
import GHC.Base hiding (many)
import GHC.List
import GHC.Num
import GHC.Read (ReadS)
import GHC.Unicode

infixr 5 +++, <++

-- | What the live alternatives do from one place in the input onwards.
data Progress r
  = Stuck
  | Yield r (Progress r)
  | -- | Goes on one character later.
    Advance (Progress r)
  | -- | Results from a 'ReadS', which does not say how far it has read.
    Finish [(r, String)]

newtype ReadP a = ReadP (forall r. (a -> String -> Progress r) -> String -> Progress r)

runWith :: ReadP a -> (a -> String -> Progress r) -> String -> Progress r
runWith (ReadP parser) continue text = parser continue text

-- | Two alternatives that stand at the start of the same text.
alongside :: String -> Progress r -> Progress r -> Progress r
alongside _ Stuck right = right
alongside text (Yield x left) right = Yield x (alongside text left right)
alongside _ left Stuck = left
alongside text left (Yield x right) = Yield x (alongside text left right)
alongside (_ : rest) (Advance left) (Advance right) = Advance (alongside rest left right)
alongside text left right = Finish (results text left ++ results text right)

results :: String -> Progress r -> [(r, String)]
results text (Yield x more) = (x, text) : results text more
results (_ : rest) (Advance more) = results rest more
results _ (Finish parses) = parses
results _ _ = []

readP_to_S :: ReadP a -> ReadS a
readP_to_S parser text = results text (runWith parser (\x _ -> Yield x Stuck) text)

readS_to_P :: ReadS a -> ReadP a
readS_to_P parser = ReadP (\continue text -> resume continue (parser text))
  where
    resume continue parses = case concat [results rest (continue x rest) | (x, rest) <- parses] of
      [] -> Stuck
      found -> Finish found

instance Functor ReadP where
  fmap f parser = ReadP (\continue text -> runWith parser (\x -> continue (f x)) text)

instance Applicative ReadP where
  pure x = ReadP (\continue text -> continue x text)
  (<*>) = ap
  first *> second = first >>= \_ -> second

instance Monad ReadP where
  parser >>= next = ReadP (\continue text -> runWith parser (\x rest -> runWith (next x) continue rest) text)

instance MonadFail ReadP where
  fail _ = pfail

instance Alternative ReadP where
  empty = pfail
  (<|>) = (+++)

instance MonadPlus ReadP

get :: ReadP Char
get = satisfy (const True)

satisfy :: (Char -> Bool) -> ReadP Char
satisfy wanted = ReadP (\continue text -> case text of
  c : rest | wanted c -> Advance (continue c rest)
  _ -> Stuck)

look :: ReadP String
look = ReadP (\continue text -> continue text text)

pfail :: ReadP a
pfail = ReadP (\_ _ -> Stuck)

eof :: ReadP ()
eof = look >>= \rest -> if null rest then pure () else pfail

-- | The results of both, or of the right one only if the left one has none.
(+++), (<++) :: ReadP a -> ReadP a -> ReadP a
left +++ right = ReadP (\continue text -> alongside text (runWith left continue text) (runWith right continue text))
left <++ right = ReadP (\continue text ->
  let trial = runWith left (\x _ -> Yield x Stuck) text
   in if null (results text trial) then runWith right continue text else feed continue text trial)

-- | Hands each result to the continuation, at the place where it was found.
feed :: (a -> String -> Progress r) -> String -> Progress a -> Progress r
feed continue text (Yield x more) = alongside text (continue x text) (feed continue text more)
feed continue (_ : rest) (Advance more) = Advance (feed continue rest more)
feed continue text (Finish parses) = runWith (readS_to_P (const parses)) continue text
feed _ _ _ = Stuck

-- | Also gives the text that the parser took.
gather :: ReadP a -> ReadP (String, a)
gather parser = ReadP (\continue text ->
  let measure !size (Yield x more) = Yield (take size text, x) (measure size more)
      measure size (Advance more) = Advance (measure (size + 1) more)
      measure _ (Finish parses) = Finish [((take (length text - length rest) text, x), rest) | (x, rest) <- parses]
      measure _ Stuck = Stuck
   in feed continue text (measure 0 (runWith parser (\x _ -> Yield x Stuck) text)))

char :: Char -> ReadP Char
char c = satisfy (== c)

string :: String -> ReadP String
string wanted = foldr (\c rest -> char c *> rest) (pure wanted) wanted

-- | Takes all the characters that it can, and leaves no alternative that takes fewer.
munch, munch1 :: (Char -> Bool) -> ReadP String
munch wanted = look >>= \text -> string (takeWhile wanted text)
munch1 wanted = liftA2 (:) (satisfy wanted) (munch wanted)

skipSpaces :: ReadP ()
skipSpaces = () <$ munch isSpace

choice :: [ReadP a] -> ReadP a
choice = foldr (+++) pfail

count :: Int -> ReadP a -> ReadP [a]
count = replicateM

between :: ReadP open -> ReadP close -> ReadP a -> ReadP a
between open close parser = open *> parser <* close

option :: a -> ReadP a -> ReadP a
option absent parser = parser +++ pure absent

optional, skipMany, skipMany1 :: ReadP a -> ReadP ()
optional parser = option () (() <$ parser)
skipMany parser = pure () +++ skipMany1 parser
skipMany1 parser = parser *> skipMany parser

-- | The items are gathered in reverse, so that offering each prefix costs nothing unless it is used.
many, many1 :: ReadP a -> ReadP [a]
many parser = go []
  where
    go done = pure (reverse done) +++ (parser >>= \x -> go (x : done))
many1 parser = liftA2 (:) parser (many parser)

sepBy, sepBy1, endBy, endBy1 :: ReadP a -> ReadP separator -> ReadP [a]
sepBy parser separator = option [] (sepBy1 parser separator)
sepBy1 parser separator = liftA2 (:) parser (many (separator *> parser))
endBy parser separator = many (parser <* separator)
endBy1 parser separator = many1 (parser <* separator)

chainr, chainl :: ReadP a -> ReadP (a -> a -> a) -> a -> ReadP a
chainr operand operator absent = option absent (chainr1 operand operator)
chainl operand operator absent = option absent (chainl1 operand operator)

chainr1, chainl1 :: ReadP a -> ReadP (a -> a -> a) -> ReadP a
chainr1 operand operator = operand >>= \x -> option x (liftA2 (\f y -> f x y) operator (chainr1 operand operator))
chainl1 operand operator = operand >>= extend
  where
    extend x = option x (operator >>= \f -> operand >>= \y -> extend (f x y))

manyTill :: ReadP a -> ReadP end -> ReadP [a]
manyTill parser end = go []
  where
    go done = (reverse done <$ end) <++ (parser >>= \x -> go (x : done))
