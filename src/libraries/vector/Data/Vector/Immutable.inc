-- The functions on immutable vectors, with the matching module of mutable ones imported as M.

-- What a function needs that looks at no item, at items that are Bool, or at some that are Int. Only a generic one needs
-- anything.
#ifndef SHAPED
#define SHAPED
#define TRUTHS
#define INDICES
#endif

infixl 9 !, !?
infixr 5 ++

-- Looking

length :: SHAPED Vector a -> Int
length v = itemCount v

null :: SHAPED Vector a -> Bool
null v = length v == 0

(!), unsafeIndex :: Item a => Vector a -> Int -> a
v ! i = checkIndex i (length v) (withItem v i id)
unsafeIndex v i = withItem v i id
{-# INLINE (!) #-}
{-# INLINE unsafeIndex #-}

(!?) :: Item a => Vector a -> Int -> Maybe a
v !? i = if i >= 0 && i < length v then withItem v i Just else Nothing
{-# INLINE (!?) #-}

indexM :: (Item a, Monad m) => Vector a -> Int -> m a
indexM v i = checkIndex i (length v) (withItem v i return)

head, last, unsafeHead, unsafeLast :: Item a => Vector a -> a
head v = v ! 0
last v = v ! (length v - 1)
unsafeHead = head
unsafeLast = last

toList :: Item a => Vector a -> [a]
toList v = foldr (:) [] v

-- Slices, which share the array

slice, unsafeSlice :: SHAPED Int -> Int -> Vector a -> Vector a
slice from count v = checkSlice from count (length v) (unsafeSlice from count v)
unsafeSlice from count v = sliceOf from count v

take, drop, unsafeTake, unsafeDrop :: SHAPED Int -> Vector a -> Vector a
take count v = unsafeSlice 0 (max 0 (min count (length v))) v
drop count v = let dropped = length (take count v) in unsafeSlice dropped (length v - dropped) v
unsafeTake = take
unsafeDrop = drop

splitAt :: SHAPED Int -> Vector a -> (Vector a, Vector a)
splitAt count v = (take count v, drop count v)

init, tail, unsafeInit, unsafeTail :: SHAPED Vector a -> Vector a
init v = slice 0 (length v - 1) v
tail v = slice 1 (length v - 1) v
unsafeInit = init
unsafeTail = tail

uncons :: Item a => Vector a -> Maybe (a, Vector a)
uncons v = (, tail v) <$> v !? 0

unsnoc :: Item a => Vector a -> Maybe (Vector a, a)
unsnoc v = (init v,) <$> v !? (length v - 1)

-- To and from mutable vectors

create :: Item a => (forall s. ST s (MVector s a)) -> Vector a
create action = runST (action >>= freezeInPlace)
{-# INLINE create #-}

modify :: Item a => (forall s. MVector s a -> ST s ()) -> Vector a -> Vector a
modify action v = create (thaw v >>= \changed -> changed <$ action changed)
{-# INLINE modify #-}

freeze, unsafeFreeze :: (Item a, PrimMonad s m) => MVector s a -> m (Vector a)
freeze v = primitive (M.clone v >>= freezeInPlace)
unsafeFreeze v = primitive (freezeInPlace v)

thaw, unsafeThaw :: (Item a, PrimMonad s m) => Vector a -> m (MVector s a)
thaw v = primitive (allocate (length v) >>= \fresh -> fresh <$ copyItems fresh v)
unsafeThaw v = primitive (thawInPlace v)

copy :: (Item a, PrimMonad s m) => MVector s a -> Vector a -> m ()
copy target v = if M.length target == length v then primitive (copyItems target v) else vectorError "length mismatch"

-- Making

empty :: Item a => Vector a
empty = create (allocate 0)

singleton :: Item a => a -> Vector a
singleton = replicate 1

replicate :: Item a => Int -> a -> Vector a
replicate size x = create (M.replicate size x)

generate :: Item a => Int -> (Int -> a) -> Vector a
generate size f = create (M.generate size f)
{-# INLINE generate #-}

fromList :: Item a => [a] -> Vector a
fromList = unfoldr List.uncons

fromListN :: Item a => Int -> [a] -> Vector a
fromListN limit = unfoldrN limit List.uncons

unfoldr :: Item a => (b -> Maybe (a, b)) -> b -> Vector a
unfoldr step = unfoldrN maxBound step
{-# INLINE unfoldr #-}

-- | The array doubles as the items come, and is cut to size at the end.
unfoldrN :: Item a => Int -> (b -> Maybe (a, b)) -> b -> Vector a
unfoldrN limit step start = create (allocate (max 0 (min 8 limit)) >>= \v -> go v 0 start)
  where
    go !v !count seed
      | count < limit, Just (x, later) <- step seed = do
          room <- if count < M.length v then return v else M.grow v (min count (limit - count))
          writeItem room count x
          go room (count + 1) later
      | otherwise = if count == M.length v then return v else M.clone (M.take count v)
{-# INLINE unfoldrN #-}

iterateN :: Item a => Int -> (a -> a) -> a -> Vector a
iterateN size f = fromListN size . List.iterate f

-- | Each item is made from those before it.
constructN :: Item a => Int -> (Vector a -> a) -> Vector a
constructN size f = create $ do
  v <- M.new (max 0 size)
  forRange 0 size $ \i -> do
    done <- freezeInPlace v
    let !x = f (take i done)
    thawInPlace done >>= \again -> writeItem again i x
  return v

enumFromN :: (Item a, Num a) => a -> Int -> Vector a
enumFromN start = enumFromStepN start 1

enumFromStepN :: (Item a, Num a) => a -> a -> Int -> Vector a
enumFromStepN start step size = create (M.new (max 0 size) >>= \v -> v <$ go v 0 start)
  where
    go v i !x = when (i < size) (writeItem v i x >> go v (i + 1) (x + step))

enumFromTo :: (Item a, Enum a) => a -> a -> Vector a
enumFromTo from to = fromList [from .. to]

enumFromThenTo :: (Item a, Enum a) => a -> a -> a -> Vector a
enumFromThenTo from next to = fromList [from, next .. to]

cons :: Item a => a -> Vector a -> Vector a
cons x v = singleton x ++ v

snoc :: Item a => Vector a -> a -> Vector a
snoc v x = v ++ singleton x

(++) :: Item a => Vector a -> Vector a -> Vector a
a ++ b = concat [a, b]

concat :: Item a => [Vector a] -> Vector a
concat pieces = create $ do
  whole <- allocate (List.sum (List.map length pieces))
  whole <$ Monad.foldM (\rest piece -> M.drop (length piece) rest <$ copyItems rest piece) whole pieces

force, reverse :: Item a => Vector a -> Vector a
force v = create (thaw v)
reverse v = gather (length v) (\i -> withItem v (length v - 1 - i))

-- | As 'generate', but each item is handed over rather than returned. See 'withItem'.
gather :: Item a => Int -> (forall s. Int -> (a -> ST s ()) -> ST s ()) -> Vector a
gather size fetch = create (allocate size >>= \v -> v <$ forRange 0 size (\i -> fetch i (writeItem v i)))
{-# INLINE gather #-}

-- Updating

(//), unsafeUpd :: Item a => Vector a -> [(Int, a)] -> Vector a
v // changes = modify (\changed -> Monad.forM_ changes (\(i, x) -> M.write changed i x)) v
unsafeUpd = (//)

accum :: Item a => (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
accum f v changes = modify (\changed -> Monad.forM_ changes (\(i, x) -> M.modify changed (`f` x) i)) v

backpermute :: INDICES Item a => Vector a -> Vector Int -> Vector a
backpermute v places = gather (length places) (\i -> let !j = places ! i in checkIndex j (length v) (withItem v j))

-- Mapping and zipping

map :: (Item a, Item b) => (a -> b) -> Vector a -> Vector b
map f = imap (const f)
{-# INLINE map #-}

imap :: (Item a, Item b) => (Int -> a -> b) -> Vector a -> Vector b
imap f v = gather (length v) (\i put -> withItem v i (put . f i))
{-# INLINE imap #-}

concatMap :: (Item a, Item b) => (a -> Vector b) -> Vector a -> Vector b
concatMap f = concat . List.map f . toList

zipWith :: (Item a, Item b, Item c) => (a -> b -> c) -> Vector a -> Vector b -> Vector c
zipWith f = izipWith (const f)
{-# INLINE zipWith #-}

izipWith :: (Item a, Item b, Item c) => (Int -> a -> b -> c) -> Vector a -> Vector b -> Vector c
izipWith f a b = gather (min (length a) (length b)) (\i put -> withItem a i (\x -> withItem b i (put . f i x)))
{-# INLINE izipWith #-}

zipWith3 :: (Item a, Item b, Item c, Item d) => (a -> b -> c -> d) -> Vector a -> Vector b -> Vector c -> Vector d
zipWith3 f a b c = gather (length a `min` length b `min` length c) $ \i put ->
  withItem a i (\x -> withItem b i (\y -> withItem c i (put . f x y)))
{-# INLINE zipWith3 #-}

-- Filtering and searching

filter :: Item a => (a -> Bool) -> Vector a -> Vector a
filter keep = ifilter (const keep)
{-# INLINE filter #-}

ifilter :: Item a => (Int -> a -> Bool) -> Vector a -> Vector a
ifilter keep = imapMaybe (\i x -> if keep i x then Just x else Nothing)
{-# INLINE ifilter #-}

mapMaybe :: (Item a, Item b) => (a -> Maybe b) -> Vector a -> Vector b
mapMaybe f = imapMaybe (const f)

imapMaybe :: (Item a, Item b) => (Int -> a -> Maybe b) -> Vector a -> Vector b
imapMaybe f v = create (allocate (length v) >>= \kept -> go kept 0 0)
  where
    go kept !i !count
      | i == length v = return (M.take count kept)
      | Just y <- withItem v i (f i) = writeItem kept count y >> go kept (i + 1) (count + 1)
      | otherwise = go kept (i + 1) count
{-# INLINE imapMaybe #-}

uniq :: (Item a, Eq a) => Vector a -> Vector a
uniq v = ifilter (\i x -> i == 0 || v ! (i - 1) /= x) v

takeWhile, dropWhile :: Item a => (a -> Bool) -> Vector a -> Vector a
takeWhile keep = fst . span keep
dropWhile skip = snd . span skip

partition, span, break :: Item a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
partition keep v = (filter keep v, filter (not . keep) v)
span keep = break (not . keep)
break stop v = splitAt (fromMaybe (length v) (findIndex stop v)) v

elem, notElem :: (Item a, Eq a) => a -> Vector a -> Bool
elem x = any (== x)
notElem x = all (/= x)

find :: Item a => (a -> Bool) -> Vector a -> Maybe a
find wanted = foldr (\x rest -> if wanted x then Just x else rest) Nothing

findIndex :: Item a => (a -> Bool) -> Vector a -> Maybe Int
findIndex wanted = ifoldr (\i x rest -> if wanted x then Just i else rest) Nothing
{-# INLINE findIndex #-}

findIndices :: INDICES Item a => (a -> Bool) -> Vector a -> Vector Int
findIndices wanted = imapMaybe (\i x -> if wanted x then Just i else Nothing)

elemIndex :: (Item a, Eq a) => a -> Vector a -> Maybe Int
elemIndex x = findIndex (== x)

elemIndices :: INDICES (Item a, Eq a) => a -> Vector a -> Vector Int
elemIndices x = findIndices (== x)

#include "Folds.inc"
