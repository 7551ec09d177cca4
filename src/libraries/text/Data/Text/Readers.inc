-- The readers of numbers, for the strict or the lazy text that is imported as T.

type Reader a = Text -> Either String (a, Text)

digitsIn :: Num a => a -> (Char -> Bool) -> String -> Reader a
digitsIn base isWanted what text = case T.span isWanted text of
  (digits, rest)
    | T.null digits -> Left ("input does not start with a " ++ what)
    | otherwise -> Right (T.foldl' (\total c -> base * total + fromIntegral (digitToInt c)) 0 digits, rest)
{-# INLINE digitsIn #-}

decimal, hexadecimal :: Integral a => Reader a
decimal = digitsIn 10 isDigit "digit"
hexadecimal text = digitsIn 16 isHexDigit "hexadecimal digit" $
  if T.unpack (T.take 2 text) `elem` ["0x", "0X"] then T.drop 2 text else text

signed :: Num a => Reader a -> Reader a
signed number text = case T.uncons text of
  Just ('-', rest) -> (\(x, left) -> (negate x, left)) <$> number rest
  Just ('+', rest) -> number rest
  _ -> number text

rational :: Fractional a => Reader a
rational = signed $ \text -> do
  (whole, afterWhole) <- decimal text
  let (part, afterPart) = optionally "." decimal afterWhole
      places = maybe 0 (T.length . T.takeWhile isDigit) (T.stripPrefix (T.pack ".") afterWhole)
      (power, rest) = optionally "eE" (signed decimal) afterPart
  return (fromRational (fromInteger (whole * 10 ^ places + part) * 10 ^^ (power - toInteger places)), rest)
  where
    optionally :: String -> Reader Integer -> Text -> (Integer, Text)
    optionally marks number text = case T.uncons text of
      Just (mark, rest) | mark `elem` marks, Right found <- number rest -> found
      _ -> (0, text)

double :: Reader Double
double = rational
