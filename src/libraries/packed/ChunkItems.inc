-- The functions that look at the items of a lazy list of slices.

pack :: [ITEM] -> LAZY
pack = Chunks . List.map S.pack . inPieces

unpack :: LAZY -> [ITEM]
unpack = foldr (:) []

singleton, repeat :: ITEM -> LAZY
singleton x = Chunks [S.singleton x]
repeat x = cycle (Chunks [S.pack (List.replicate 4096 x)])

iterate :: (ITEM -> ITEM) -> ITEM -> LAZY
iterate f = pack . List.iterate f

unfoldr :: (a -> Maybe (ITEM, a)) -> a -> LAZY
unfoldr step = pack . List.unfoldr step

cons :: ITEM -> LAZY -> LAZY
cons x s = singleton x <> s

snoc :: LAZY -> ITEM -> LAZY
snoc s x = s <> singleton x

head, last, maximum, minimum :: LAZY -> ITEM
head s = if null s then emptyError "head" else S.head (List.head (toChunks s))
last s = if null s then emptyError "last" else S.last (List.last (toChunks s))
maximum s = if null s then emptyError "maximum" else List.maximum (List.map S.maximum (toChunks s))
minimum s = if null s then emptyError "minimum" else List.minimum (List.map S.minimum (toChunks s))

index :: LAZY -> Int64 -> ITEM
index s i = case toChunks (drop i s) of
  chunk : _ | i >= 0 -> S.head chunk
  _ -> indexError (fromIntegral i) (fromIntegral (length s))

uncons :: LAZY -> Maybe (ITEM, LAZY)
uncons (Chunks []) = Nothing
uncons (Chunks (chunk : rest)) =
  let !x = S.head chunk; !later = S.tail chunk in Just (x, Chunks (if S.null later then rest else later : rest))

map :: (ITEM -> ITEM) -> LAZY -> LAZY
map f = Chunks . List.map (S.map f) . toChunks

filter, takeWhile, dropWhile :: (ITEM -> Bool) -> LAZY -> LAZY
filter keep = fromChunks . List.map (S.filter keep) . toChunks
takeWhile keep = fst . span keep
dropWhile _ s@(Chunks []) = s
dropWhile skip (Chunks (chunk : rest)) = case S.dropWhile skip chunk of
  left -> if S.null left then dropWhile skip (Chunks rest) else Chunks (left : rest)

concatMap :: (ITEM -> LAZY) -> LAZY -> LAZY
concatMap f = concat . List.map f . unpack

intersperse :: ITEM -> LAZY -> LAZY
intersperse x = pack . List.intersperse x . unpack

zip :: LAZY -> LAZY -> [(ITEM, ITEM)]
zip a b = List.zip (unpack a) (unpack b)

foldl, foldl'
  :: (a -> ITEM -> a) -> a -> LAZY -> a
foldl f start = List.foldl (S.foldl f) start . toChunks
foldl' f = foldlChunks (S.foldl' f)
{-# INLINE foldl' #-}

foldr :: (ITEM -> a -> a) -> a -> LAZY -> a
foldr f = foldrChunks (flip (S.foldr f))

any, all :: (ITEM -> Bool) -> LAZY -> Bool
any wanted = List.any (S.any wanted) . toChunks
all wanted = List.all (S.all wanted) . toChunks

elem :: ITEM -> LAZY -> Bool
elem x = List.any (S.elem x) . toChunks

find :: (ITEM -> Bool) -> LAZY -> Maybe ITEM
find wanted = fmap fst . uncons . dropWhile (not . wanted)

partition, span, break :: (ITEM -> Bool) -> LAZY -> (LAZY, LAZY)
partition keep s = (filter keep s, filter (not . keep) s)
span keep = break (not . keep)
break _ s@(Chunks []) = (s, s)
break stop (Chunks (chunk : rest)) = case S.break stop chunk of
  (front, back)
    | S.null back -> let (Chunks more, left) = break stop (Chunks rest) in (Chunks (chunk : more), left)
    | otherwise -> (fromStrict front, Chunks (back : rest))

groupBy :: (ITEM -> ITEM -> Bool) -> LAZY -> [LAZY]
groupBy same s = case uncons s of
  Nothing -> []
  Just (x, rest) -> let (run, later) = span (same x) rest in cons x run : groupBy same later

group :: LAZY -> [LAZY]
group = groupBy (==)

unsnoc :: LAZY -> Maybe (LAZY, ITEM)
unsnoc s = if null s then Nothing else Just (init s, last s)

foldl1, foldl1', foldr1
  :: (ITEM -> ITEM -> ITEM) -> LAZY -> ITEM
foldl1 f = maybe (emptyError "foldl1") (\(x, rest) -> foldl f x rest) . uncons
foldl1' f = maybe (emptyError "foldl1'") (\(x, rest) -> foldl' f x rest) . uncons
foldr1 f s = if null s then emptyError "foldr1" else List.foldr1 f (unpack s)

scanl :: (ITEM -> ITEM -> ITEM) -> ITEM -> LAZY -> LAZY
scanl f start = pack . List.scanl f start . unpack

mapAccumL, mapAccumR :: (a -> ITEM -> (a, ITEM)) -> a -> LAZY -> (a, LAZY)
mapAccumL f start = fmap Chunks . List.mapAccumL (S.mapAccumL f) start . toChunks
mapAccumR f start = fmap Chunks . List.mapAccumR (S.mapAccumR f) start . toChunks

transpose :: [LAZY] -> [LAZY]
transpose = List.map pack . List.transpose . List.map unpack
