{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Arrays of lazy values, immutable and mutable.
module GHC.Arr
  ( Ix (..), Array (..), STArray (..), arrEleBottom, safeRangeSize, safeIndex
  , array, listArray, accumArray, (!), bounds, numElements, indices, elems, assocs
  , (//), accum, amap, ixmap, showsArray, readsArray
  , unsafeAt, unsafeArray, unsafeAccumArray, unsafeReplace, unsafeAccum
  , newSTArray, boundsSTArray, numElementsSTArray, readSTArray, writeSTArray
  , unsafeReadSTArray, unsafeWriteSTArray
  , freezeSTArray, thawSTArray, unsafeFreezeSTArray, unsafeThawSTArray
  ) where

import Data.Foldable (Foldable (..))
import GHC.Base (Int (..), isTrue#)
import GHC.Prim
import GHC.Ix
import GHC.ST

infixl 9 !, //

-- | The bounds, the number of elements, and the elements.
data Array i e = Array !i !i !Int (Array# e)

data STArray s i e = STArray !i !i !Int (MutableArray# s e)

instance Eq (STArray s i e) where
  STArray _ _ _ a == STArray _ _ _ b = isTrue# (sameMutableArray# a b)

instance (Ix i, Eq e) => Eq (Array i e) where
  a == b = (null a && null b) || (bounds a == bounds b && elems a == elems b)

instance (Ix i, Ord e) => Ord (Array i e) where
  compare a b = compare (assocs a) (assocs b)

instance (Ix i, Show i, Show e) => Show (Array i e) where
  showsPrec precedence a = showsArray precedence (bounds a) (assocs a)

instance (Ix i, Read i, Read e) => Read (Array i e) where
  readsPrec = readsArray array

instance Functor (Array i) where
  fmap = amap

instance Foldable (Array i) where
  foldr f z a = go 0
    where go i = if i == numElements a then z else withElement a i (\x -> f x (go (i + 1)))
  foldl f z a = go (numElements a - 1)
    where go i = if i < 0 then z else withElement a i (\x -> f (go (i - 1)) x)
  foldl' f z a = go z 0
    where
      go !acc i = if i == numElements a then acc else withElement a i (\x -> go (f acc x) (i + 1))
  toList = elems
  length = numElements
  null a = numElements a == 0
  sum = foldl' (+) 0
  product = foldl' (*) 1

instance Ix i => Traversable (Array i) where
  traverse f a = listArray (bounds a) <$> traverse f (elems a)

showsArray :: (Show i, Show e) => Int -> (i, i) -> [(i, e)] -> ShowS
showsArray precedence limits entries =
  showParen (precedence > 9) $
    showString "array " . showsPrec 11 limits . showChar ' ' . showsPrec 11 entries

readsArray :: (Read i, Read e) => ((i, i) -> [(i, e)] -> a) -> Int -> ReadS a
readsArray build precedence = readParen (precedence > 10) $ \text ->
  [ (build limits entries, rest)
  | ("array", afterName) <- lex text
  , (limits, afterBounds) <- readsPrec 11 afterName
  , (entries, rest) <- readsPrec 11 afterBounds
  ]

arrEleBottom :: a
arrEleBottom = errorWithoutStackTrace "(Array.!): undefined array element"
{-# NOINLINE arrEleBottom #-}

safeRangeSize :: Ix i => (i, i) -> Int
safeRangeSize limits
  | count < 0 = errorWithoutStackTrace "Negative range size"
  | otherwise = count
  where
    count = rangeSize limits

-- | 'index', checked against the number of elements as well, since a faulty Ix instance must
-- not reach outside the array.
safeIndex :: Ix i => (i, i) -> Int -> i -> Int
safeIndex limits count i
  | 0 <= offset && offset < count = offset
  | otherwise = badOffset offset count
  where
    !offset = index limits i
{-# INLINE safeIndex #-}

badOffset :: Int -> Int -> a
badOffset offset count =
  errorWithoutStackTrace
    ("Error in array index; " ++ show offset ++ " not in range [0.." ++ show count ++ ")")
{-# NOINLINE badOffset #-}

bounds :: Array i e -> (i, i)
bounds (Array l u _ _) = (l, u)

numElements :: Array i e -> Int
numElements (Array _ _ count _) = count

-- | Fetches an element now without evaluating it, so that no thunk keeps the array alive.
withElement :: Array i e -> Int -> (e -> a) -> a
withElement (Array _ _ _ a) (I# i) use = case indexArray# a i of (# x #) -> use x
{-# INLINE withElement #-}

unsafeAt :: Array i e -> Int -> e
unsafeAt (Array _ _ _ a) (I# i) = case indexArray# a i of (# x #) -> x
{-# INLINE unsafeAt #-}

(!) :: Ix i => Array i e -> i -> e
a@(Array l u count _) ! i = unsafeAt a (safeIndex (l, u) count i)
{-# INLINE (!) #-}

indices :: Ix i => Array i e -> [i]
indices a = range (bounds a)

elems :: Array i e -> [e]
elems a = go 0
  where go i = if i == numElements a then [] else withElement a i (\x -> x : go (i + 1))

assocs :: Ix i => Array i e -> [(i, e)]
assocs a = zip (indices a) (elems a)

-- | Runs an action on a fresh mutable array for each entry, and freezes the result. The entry's
-- place is worked out by the first argument, from the array.
updating ::
  (forall s. STArray s i e -> k -> Int) ->
  (forall s. STArray s i e -> Int -> a -> ST s ()) ->
  (forall s. ST s (STArray s i e)) ->
  [(k, a)] ->
  Array i e
updating locate update start entries = runST (start >>= \a -> go a entries)
  where
    go a [] = unsafeFreezeSTArray a
    go a ((k, x) : rest) = let !i = locate a k in update a i x >> go a rest
{-# INLINE updating #-}

offsetOf :: Ix i => STArray s i e -> i -> Int
offsetOf (STArray l u count _) i = safeIndex (l, u) count i
{-# INLINE offsetOf #-}

asOffset :: STArray s i e -> Int -> Int
asOffset _ offset = offset

accumulate :: (e -> a -> e) -> STArray s i e -> Int -> a -> ST s ()
accumulate f a i x = unsafeReadSTArray a i >>= \old -> unsafeWriteSTArray a i $! f old x
{-# INLINE accumulate #-}

array :: Ix i => (i, i) -> [(i, e)] -> Array i e
array limits = updating offsetOf unsafeWriteSTArray (newSTArray limits arrEleBottom)

unsafeArray :: Ix i => (i, i) -> [(Int, e)] -> Array i e
unsafeArray limits = updating asOffset unsafeWriteSTArray (newSTArray limits arrEleBottom)

accumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(i, a)] -> Array i e
accumArray f start limits = updating offsetOf (accumulate f) (newSTArray limits start)

unsafeAccumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(Int, a)] -> Array i e
unsafeAccumArray f start limits = updating asOffset (accumulate f) (newSTArray limits start)

(//) :: Ix i => Array i e -> [(i, e)] -> Array i e
a // entries = updating offsetOf unsafeWriteSTArray (thawSTArray a) entries

unsafeReplace :: Array i e -> [(Int, e)] -> Array i e
unsafeReplace a = updating asOffset unsafeWriteSTArray (thawSTArray a)

accum :: Ix i => (e -> a -> e) -> Array i e -> [(i, a)] -> Array i e
accum f a = updating offsetOf (accumulate f) (thawSTArray a)

unsafeAccum :: (e -> a -> e) -> Array i e -> [(Int, a)] -> Array i e
unsafeAccum f a = updating asOffset (accumulate f) (thawSTArray a)

listArray :: Ix i => (i, i) -> [e] -> Array i e
listArray limits@(l, u) = fromElements l u (safeRangeSize limits)

fromElements :: i -> i -> Int -> [e] -> Array i e
fromElements l u count elements =
  runST (allocate l u count arrEleBottom >>= \a -> go a 0 elements)
  where
    go a !i xs
      | i < count, x : rest <- xs = unsafeWriteSTArray a i x >> go a (i + 1) rest
      | otherwise = unsafeFreezeSTArray a

amap :: (a -> b) -> Array i a -> Array i b
amap f a@(Array l u count _) = fromElements l u count (map f (elems a))

ixmap :: (Ix i, Ix j) => (i, i) -> (i -> j) -> Array j e -> Array i e
ixmap limits f a = listArray limits [a ! f i | i <- range limits]

allocate :: i -> i -> Int -> e -> ST s (STArray s i e)
allocate l u count@(I# n) x = ST $ \s -> case newArray# n x s of
  (# s', a #) -> let !made = STArray l u count a in (# s', made #)

newSTArray :: Ix i => (i, i) -> e -> ST s (STArray s i e)
newSTArray limits@(l, u) x = allocate l u (safeRangeSize limits) x

boundsSTArray :: STArray s i e -> (i, i)
boundsSTArray (STArray l u _ _) = (l, u)

numElementsSTArray :: STArray s i e -> Int
numElementsSTArray (STArray _ _ count _) = count

readSTArray :: Ix i => STArray s i e -> i -> ST s e
readSTArray a i = unsafeReadSTArray a (offsetOf a i)
{-# INLINE readSTArray #-}

writeSTArray :: Ix i => STArray s i e -> i -> e -> ST s ()
writeSTArray a i x = unsafeWriteSTArray a (offsetOf a i) x
{-# INLINE writeSTArray #-}

unsafeReadSTArray :: STArray s i e -> Int -> ST s e
unsafeReadSTArray (STArray _ _ _ a) (I# i) = ST (\s -> readArray# a i s)
{-# INLINE unsafeReadSTArray #-}

unsafeWriteSTArray :: STArray s i e -> Int -> e -> ST s ()
unsafeWriteSTArray (STArray _ _ _ a) (I# i) x =
  ST (\s -> case writeArray# a i x s of s' -> (# s', () #))
{-# INLINE unsafeWriteSTArray #-}

freezeSTArray, unsafeFreezeSTArray :: STArray s i e -> ST s (Array i e)
freezeSTArray (STArray l u count@(I# n) a) = ST $ \s -> case freezeArray# a 0# n s of
  (# s', frozen #) -> (# s', Array l u count frozen #)
unsafeFreezeSTArray (STArray l u count a) = ST $ \s -> case unsafeFreezeArray# a s of
  (# s', frozen #) -> (# s', Array l u count frozen #)

thawSTArray, unsafeThawSTArray :: Array i e -> ST s (STArray s i e)
thawSTArray (Array l u count@(I# n) a) = ST $ \s -> case thawArray# a 0# n s of
  (# s', thawed #) -> (# s', STArray l u count thawed #)
unsafeThawSTArray (Array l u count a) = ST $ \s -> case unsafeThawArray# a s of
  (# s', thawed #) -> (# s', STArray l u count thawed #)
