-- The functions that look at items.

pack :: [ITEM] -> PACKED
pack = unfoldr List.uncons

unpack :: PACKED -> [ITEM]
unpack s = go 0
  where
    go i = if i < size s then let !x = ITEM_AT s i in x : go (after s i) else []

singleton :: ITEM -> PACKED
singleton x = createUpTo widestItem (\bytes -> PUT_ITEM bytes 0 x)

unfoldr :: (a -> Maybe (ITEM, a)) -> a -> PACKED
unfoldr step = unfolding PUT_ITEM step
{-# INLINE unfoldr #-}

cons :: ITEM -> PACKED -> PACKED
cons x s = singleton x <> s

snoc :: PACKED -> ITEM -> PACKED
snoc s x = s <> singleton x

head, last :: PACKED -> ITEM
head s = if null s then emptyError "head" else ITEM_AT s 0
last s = if null s then emptyError "last" else ITEM_AT s (before s (size s))

index :: PACKED -> Int -> ITEM
index s i = let at = afterFirst s i in if i >= 0 && at < size s then ITEM_AT s at else indexError i (length s)
{-# INLINE index #-}

uncons :: PACKED -> Maybe (ITEM, PACKED)
uncons s
  | null s = Nothing
  | otherwise = let !x = ITEM_AT s 0; !rest = between (after s 0) (size s) s in Just (x, rest)
{-# INLINE uncons #-}

unsnoc :: PACKED -> Maybe (PACKED, ITEM)
unsnoc s = if null s then Nothing else let !rest = init s; !x = last s in Just (rest, x)

-- Transforming

map :: (ITEM -> ITEM) -> PACKED -> PACKED
map f s = createUpTo (widestItem * size s) (\bytes -> go bytes 0 0)
  where
    go bytes !i !at = if i < size s then PUT_ITEM bytes at (f $! ITEM_AT s i) >>= go bytes (after s i) else return at
{-# INLINE map #-}

concatMap :: (ITEM -> PACKED) -> PACKED -> PACKED
concatMap f = concat . List.map f . unpack

intersperse :: ITEM -> PACKED -> PACKED
intersperse x = pack . List.intersperse x . unpack

filter :: (ITEM -> Bool) -> PACKED -> PACKED
filter keep s = createUpTo (size s) (\bytes -> go bytes 0 0)
  where
    go bytes !i !kept
      | i == size s = return kept
      | !x <- ITEM_AT s i, keep x = PUT_ITEM bytes kept x >>= go bytes (after s i)
      | otherwise = go bytes (after s i) kept
{-# INLINE filter #-}

partition :: (ITEM -> Bool) -> PACKED -> (PACKED, PACKED)
partition keep s = (filter keep s, filter (not . keep) s)

scanl, scanr :: (ITEM -> ITEM -> ITEM) -> ITEM -> PACKED -> PACKED
scanl f start = pack . List.scanl f start . unpack
scanr f end = reverse . scanl (flip f) end . reverse

scanl1, scanr1 :: (ITEM -> ITEM -> ITEM) -> PACKED -> PACKED
scanl1 f = pack . List.scanl1 f . unpack
scanr1 f = reverse . scanl1 (flip f) . reverse

mapAccumL, mapAccumR :: (a -> ITEM -> (a, ITEM)) -> a -> PACKED -> (a, PACKED)
mapAccumL f start s = unsafePerformIO (newItems (widestItem * size s) >>= \bytes -> go bytes 0 start 0)
  where
    go bytes i !state at
      | i == size s = (,) state <$> frozen bytes at
      | (later, x) <- f state (ITEM_AT s i) = PUT_ITEM bytes at x >>= go bytes (after s i) later
mapAccumR f start = fmap reverse . mapAccumL f start . reverse

zip :: PACKED -> PACKED -> [(ITEM, ITEM)]
zip a b = List.zip (unpack a) (unpack b)

-- Folding

foldl, foldl'
  :: (a -> ITEM -> a) -> a -> PACKED -> a
foldl f start s = go (size s)
  where
    go end = if end == 0 then start else let !i = before s end; !x = ITEM_AT s i in f (go i) x
foldl' f start s = go start 0
  where
    go !total i = if i < size s then let !x = ITEM_AT s i in go (f total x) (after s i) else total
{-# INLINE foldl' #-}

foldr, foldr'
  :: (ITEM -> a -> a) -> a -> PACKED -> a
foldr f end s = go 0
  where
    go i = if i < size s then let !x = ITEM_AT s i in f x (go (after s i)) else end
foldr' f end s = go end (size s)
  where
    go !total past = if past == 0 then total else let !i = before s past; !x = ITEM_AT s i in go (f x total) i
{-# INLINE foldr #-}

foldl1, foldl1', foldr1
  :: (ITEM -> ITEM -> ITEM) -> PACKED -> ITEM
foldl1 f s = if null s then emptyError "foldl1" else foldl f (head s) (tail s)
foldl1' f s = if null s then emptyError "foldl1'" else foldl' f (head s) (tail s)
foldr1 f s = if null s then emptyError "foldr1" else foldr f (last s) (init s)

maximum, minimum :: PACKED -> ITEM
maximum s = if null s then emptyError "maximum" else foldl1' max s
minimum s = if null s then emptyError "minimum" else foldl1' min s

-- Searching

findIndex :: (ITEM -> Bool) -> PACKED -> Maybe Int
findIndex wanted s = let at = offsetOf ITEM_AT wanted s in if at < size s then Just $! itemsBefore s at else Nothing
{-# INLINE findIndex #-}

find :: (ITEM -> Bool) -> PACKED -> Maybe ITEM
find wanted s = let at = offsetOf ITEM_AT wanted s in if at < size s then Just $! ITEM_AT s at else Nothing

any, all :: (ITEM -> Bool) -> PACKED -> Bool
any wanted s = offsetOf ITEM_AT wanted s < size s
all wanted s = not (any (not . wanted) s)
{-# INLINE any #-}
{-# INLINE all #-}

elem :: ITEM -> PACKED -> Bool
elem !x = any (== x)

span, break :: (ITEM -> Bool) -> PACKED -> (PACKED, PACKED)
span keep = break (not . keep)
break stop s = cutAt (offsetOf ITEM_AT stop s) s
{-# INLINE span #-}
{-# INLINE break #-}

takeWhile, dropWhile, takeWhileEnd, dropWhileEnd :: (ITEM -> Bool) -> PACKED -> PACKED
takeWhile keep s = between 0 (offsetOf ITEM_AT (not . keep) s) s
dropWhile skip s = between (offsetOf ITEM_AT (not . skip) s) (size s) s
takeWhileEnd keep s = between (size (dropWhileEnd keep s)) (size s) s
dropWhileEnd skip s = go (size s)
  where
    go end = if end > 0 && skip (ITEM_AT s (before s end)) then go (before s end) else between 0 end s
{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}

groupBy :: (ITEM -> ITEM -> Bool) -> PACKED -> [PACKED]
groupBy same s = case uncons s of
  Nothing -> []
  Just (x, rest) -> case cutAt (size s - size (dropWhile (same x) rest)) s of (run, later) -> run : groupBy same later
