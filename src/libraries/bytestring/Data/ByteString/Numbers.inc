-- Reading whole numbers, for a strict or a lazy string of characters.

readInt :: ByteString -> Maybe (Int, ByteString)
readInt s = case uncons s of
  Just ('-', rest) -> unsigned negate rest
  Just ('+', rest) -> unsigned id rest
  _ -> unsigned id s
  where
    unsigned sign text = case span isDigit text of
      (digits, rest)
        | null digits -> Nothing
        | !value <- sign (foldl' (\total c -> 10 * total + fromEnum c - 48) 0 digits) -> Just (value, rest)

readInteger :: ByteString -> Maybe (Integer, ByteString)
readInteger s = fmap (\(small, rest) -> (exactly small, rest)) (readInt s)
  where
    digits = takeWhile isDigit (if isDigit (head s) then s else tail s)
    exactly small
      | length digits <= 18 = toInteger small
      | otherwise = (if head s == '-' then negate else id) (read (unpack digits))
