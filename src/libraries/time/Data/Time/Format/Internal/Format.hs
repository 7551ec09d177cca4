-- | A printer and a parser of the same text, built up together.
module Data.Time.Format.Internal.Format where

import Control.Applicative (liftA2, (<|>))
import Control.Monad (guard, (>=>))
import Data.Char (isDigit)
import Data.Fixed (Pico, showFixed)
import Text.ParserCombinators.ReadP

infixr 6 <+>, +>, <+

data Format t = Format { formatShowM :: t -> Maybe String, formatReadP :: ReadP t }

formatShow :: Format t -> t -> String
formatShow format = maybe (error "formatShow: bad value") id . formatShowM format

formatParseM :: MonadFail m => Format t -> String -> m t
formatParseM = parseWhole . formatReadP

parseWhole :: MonadFail m => ReadP t -> String -> m t
parseWhole parser text = case readP_to_S (parser <* eof) text of
  [(value, _)] -> return value
  [] -> fail ("no parse of " ++ show text)
  _ -> fail ("multiple parses of " ++ show text)

(<+>) :: Format a -> Format b -> Format (a, b)
Format showA readA <+> Format showB readB = Format (\(a, b) -> liftA2 (++) (showA a) (showB b)) (liftA2 (,) readA readB)

(+>) :: String -> Format a -> Format a
text +> Format write parser = Format (fmap (text ++) . write) (string text *> parser)

(<+) :: Format a -> String -> Format a
Format write parser <+ text = Format (fmap (++ text) . write) (parser <* string text)

-- | Either way may refuse a value.
partial :: (a -> Maybe b) -> (b -> Maybe a) -> Format a -> Format b
partial to from (Format write parser) = Format (from >=> write) (parser >>= maybe pfail return . to)

total :: (a -> b) -> (b -> a) -> Format a -> Format b
total to from = partial (Just . to) (Just . from)

-- | Zero is written as nothing.
omittingZero :: (Eq a, Num a) => Format a -> Format a
omittingZero (Format write parser) = Format (\n -> if n == 0 then Just "" else write n) (parser <|> return 0)

data Sign = Unsigned | IfNegative | Always

signed :: (Ord a, Num a) => Sign -> Format a -> Format a
signed sign (Format write parser) = case sign of
  Unsigned -> Format (\n -> guard (n >= 0) >> write n) parser
  IfNegative -> Format (after "") (negative <|> parser)
  Always -> Format (after "+") (negative <|> (char '+' *> parser))
  where
    after plus n = ((if n < 0 then "-" else plus) ++) <$> write (abs n)
    negative = char '-' *> (negate <$> parser)

-- | Of exactly so many digits, if a number of them is given.
whole :: Integral a => Sign -> Maybe Int -> Format a
whole sign width = signed sign (Format (padded . show . toInteger) (fromInteger . read <$> digits))
  where
    padded text = maybe (Just text) (\size -> (replicate (size - length text) '0' ++ text) <$ guard (length text <= size)) width
    digits = maybe (munch1 isDigit) (`count` satisfy isDigit) width

-- | The width is that of the whole part.
decimal :: Sign -> Maybe Int -> Format Pico
decimal sign width = signed sign (Format write (liftA2 (+) (fromInteger <$> formatReadP units) (option 0 fraction)))
  where
    units = whole Unsigned width
    write n = (++ dropWhile isDigit (showFixed True n)) <$> formatShowM units (floor n)
    fraction = (\text -> fromInteger (read text) / 10 ^ length (take 12 text)) . take 12
      <$> (satisfy (`elem` ".,") *> munch1 isDigit)
