-- The functions that do not look at an item.

empty :: PACKED
empty = mempty

null :: PACKED -> Bool
null s = size s == 0

length :: PACKED -> Int
length s = itemsBefore s (size s)

append :: PACKED -> PACKED -> PACKED
append = (<>)

concat :: [PACKED] -> PACKED
concat = mconcat

intercalate :: PACKED -> [PACKED] -> PACKED
intercalate separator = mconcat . List.intersperse separator

-- | It shares nothing with the original, which can then be freed.
copy :: PACKED -> PACKED
copy s = create (size s) (\bytes -> copyTo bytes 0 s)

tail, init :: PACKED -> PACKED
tail s = if null s then emptyError "tail" else between (after s 0) (size s) s
init s = if null s then emptyError "init" else between 0 (before s (size s)) s

take, drop, takeEnd, dropEnd :: Int -> PACKED -> PACKED
take count s = between 0 (afterFirst s count) s
drop count s = between (afterFirst s count) (size s) s
takeEnd count s = between (beforeLast s count) (size s) s
dropEnd count s = between 0 (beforeLast s count) s

splitAt :: Int -> PACKED -> (PACKED, PACKED)
splitAt count s = cutAt (afterFirst s count) s

inits, tails :: PACKED -> [PACKED]
inits s = [between 0 (size s - size rest) s | rest <- tails s]
tails s = s : if null s then [] else tails (tail s)

isPrefixOf, isSuffixOf, isInfixOf :: PACKED -> PACKED -> Bool
isPrefixOf part s = size part <= size s && between 0 (size part) s == part
isSuffixOf part s = size part <= size s && between (size s - size part) (size s) s == part
isInfixOf part s = isJust (search part s)

stripPrefix, stripSuffix :: PACKED -> PACKED -> Maybe PACKED
stripPrefix part s = if part `isPrefixOf` s then Just $! between (size part) (size s) s else Nothing
stripSuffix part s = if part `isSuffixOf` s then Just $! between 0 (size s - size part) s else Nothing

reverse :: PACKED -> PACKED
reverse s = create (size s) (\bytes -> go bytes 0)
  where
    go bytes i = when (i < size s) (let next = after s i in putChar bytes (size s - next) (charAt s i) >> go bytes next)

group :: PACKED -> [PACKED]
group s = go 0 0
  where
    go from i
      | from >= size s = []
      | i < size s && charAt s i == charAt s from = go from (after s i)
      | otherwise = between from i s : go i i

transpose :: [PACKED] -> [PACKED]
transpose rows = List.map fromString (List.transpose (List.map characters rows))
