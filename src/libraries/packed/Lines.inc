-- Lines and words, for a module that has the functions of Items.inc or of ChunkItems.inc on characters.

lines, words :: TEXT -> [TEXT]
lines s
  | null s = []
  | otherwise = case break (== '\n') s of (line, rest) -> line : lines (drop 1 rest)
words s = case dropWhile isSpace s of
  start | null start -> []
        | otherwise -> case break isSpace start of (word, rest) -> word : words rest

unlines, unwords :: [TEXT] -> TEXT
unlines pieces = let newline = singleton '\n' in concat (List.concatMap (: [newline]) pieces)
unwords = intercalate (singleton ' ')
