-- The functions that do not look at an item.

empty :: PACKED
empty = mempty

null :: PACKED -> Bool
null s = size s == 0

length :: PACKED -> Int
length = size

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
tail s = if null s then emptyError "tail" else between 1 (size s) s
init s = if null s then emptyError "init" else between 0 (size s - 1) s

take, drop, takeEnd, dropEnd :: Int -> PACKED -> PACKED
take count s = between 0 (min count (size s)) s
drop count s = between (max 0 count) (size s) s
takeEnd count s = drop (size s - max 0 count) s
dropEnd count s = take (size s - max 0 count) s

splitAt :: Int -> PACKED -> (PACKED, PACKED)
splitAt count s = let !front = take count s; !back = drop count s in (front, back)

inits, tails :: PACKED -> [PACKED]
inits s = [take count s | count <- [0 .. size s]]
tails s = [drop count s | count <- [0 .. size s]]

isPrefixOf, isSuffixOf, isInfixOf :: PACKED -> PACKED -> Bool
isPrefixOf part s = take (size part) s == part
isSuffixOf part s = takeEnd (size part) s == part
isInfixOf part s = isJust (search part s)

stripPrefix, stripSuffix :: PACKED -> PACKED -> Maybe PACKED
stripPrefix part s = if part `isPrefixOf` s then Just $! drop (size part) s else Nothing
stripSuffix part s = if part `isSuffixOf` s then Just $! dropEnd (size part) s else Nothing

reverse :: PACKED -> PACKED
reverse s = create (size s) (\bytes -> forRange 0 (size s) (\i -> putChar bytes i (charAt s (size s - 1 - i))))

group :: PACKED -> [PACKED]
group s = go 0 1
  where
    go from i
      | from >= size s = []
      | i < size s && charAt s i == charAt s from = go from (i + 1)
      | otherwise = between from i s : go i (i + 1)

transpose :: [PACKED] -> [PACKED]
transpose rows = List.map fromString (List.transpose [List.map (charAt s) [0 .. size s - 1] | s <- rows])
