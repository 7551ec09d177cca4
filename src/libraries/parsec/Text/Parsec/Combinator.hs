-- | Parsers made of parsers.
module Text.Parsec.Combinator (module Text.Parsec.Combinator, lookAhead) where

import Control.Monad (replicateM, void)
import Text.Parsec.Prim

choice :: Stream s m t => [ParsecT s u m a] -> ParsecT s u m a
choice = foldr (<|>) parserZero

option :: Stream s m t => a -> ParsecT s u m a -> ParsecT s u m a
option fallback p = p <|> return fallback

optionMaybe :: Stream s m t => ParsecT s u m a -> ParsecT s u m (Maybe a)
optionMaybe = option Nothing . fmap Just

optional, skipMany1 :: Stream s m t => ParsecT s u m a -> ParsecT s u m ()
optional = option () . void
skipMany1 p = p >> skipMany p

between :: Stream s m t => ParsecT s u m open -> ParsecT s u m close -> ParsecT s u m a -> ParsecT s u m a
between open close p = open >> (p <* close)

many1 :: Stream s m t => ParsecT s u m a -> ParsecT s u m [a]
many1 p = p >>= \x -> (x :) <$> many p

count :: Stream s m t => Int -> ParsecT s u m a -> ParsecT s u m [a]
count = replicateM

sepBy, sepBy1, endBy, endBy1, sepEndBy, sepEndBy1, manyTill
  :: Stream s m t => ParsecT s u m a -> ParsecT s u m mark -> ParsecT s u m [a]
sepBy p mark = option [] (sepBy1 p mark)
sepBy1 p mark = p >>= \x -> (x :) <$> many (mark >> p)
endBy p mark = many (p <* mark)
endBy1 p mark = many1 (p <* mark)
sepEndBy p mark = option [] (sepEndBy1 p mark)
sepEndBy1 p mark = p >>= \x -> (x :) <$> option [] (mark >> sepEndBy p mark)
manyTill p mark = go
  where
    go = ([] <$ mark) <|> (p >>= \x -> (x :) <$> go)

chainl, chainr :: Stream s m t => ParsecT s u m a -> ParsecT s u m (a -> a -> a) -> a -> ParsecT s u m a
chainl p operator fallback = option fallback (chainl1 p operator)
chainr p operator fallback = option fallback (chainr1 p operator)

chainl1, chainr1 :: Stream s m t => ParsecT s u m a -> ParsecT s u m (a -> a -> a) -> ParsecT s u m a
chainl1 p operator = p >>= go
  where
    go left = option left (operator >>= \f -> p >>= go . f left)
chainr1 p operator = go
  where
    go = p >>= \left -> option left (operator >>= \f -> f left <$> go)

anyToken :: (Stream s m t, Show t) => ParsecT s u m t
anyToken = tokenPrim show (\place _ _ -> place) Just

eof :: (Stream s m t, Show t) => ParsecT s u m ()
eof = notFollowedBy anyToken <?> "end of input"

notFollowedBy :: (Stream s m t, Show a) => ParsecT s u m a -> ParsecT s u m ()
notFollowedBy p = try (option () (try p >>= unexpected . show))
