{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The Prelude's list functions, at lists alone.
module GHC.List
  ( map, (++), filter, concat, concatMap, head, last, tail, init, uncons, null, length, (!!)
  , foldl, foldl', foldl1, foldl1', foldr, foldr1, scanl, scanl', scanl1, scanr, scanr1
  , iterate, iterate', repeat, replicate, cycle
  , take, drop, splitAt, takeWhile, dropWhile, span, break, reverse
  , and, or, any, all, elem, notElem, lookup, sum, product, maximum, minimum
  , zip, zip3, zipWith, zipWith3, unzip, unzip3, errorEmptyList
  ) where

import GHC.Base
import GHC.Num

infixl 9 !!
infix 4 `elem`, `notElem`

errorEmptyList :: String -> a
errorEmptyList function = errorWithoutStackTrace ("Prelude." ++ function ++ ": empty list")

head :: [a] -> a
head (x : _) = x
head [] = errorEmptyList "head"

tail :: [a] -> [a]
tail (_ : xs) = xs
tail [] = errorEmptyList "tail"

uncons :: [a] -> Maybe (a, [a])
uncons [] = Nothing
uncons (x : xs) = Just (x, xs)

last :: [a] -> a
last [] = errorEmptyList "last"
last (first : others) = go first others
  where
    go x [] = x
    go _ (x : xs) = go x xs

init :: [a] -> [a]
init [] = errorEmptyList "init"
init (first : others) = go first others
  where
    go _ [] = []
    go x (y : ys) = x : go y ys

null :: [a] -> Bool
null [] = True
null (_ : _) = False

length :: [a] -> Int
length xs = I# (countFrom 0# xs)
{-# INLINE length #-}

countFrom :: Int# -> [a] -> Int#
countFrom n [] = n
countFrom n (_ : xs) = countFrom (n +# 1#) xs

(!!) :: [a] -> Int -> a
xs !! I# n
  | isTrue# (n <# 0#) = errorWithoutStackTrace "Prelude.!!: negative index"
  | otherwise = elementAt n xs

elementAt :: Int# -> [a] -> a
elementAt _ [] = errorWithoutStackTrace "Prelude.!!: index too large"
elementAt 0# (x : _) = x
elementAt n (_ : xs) = elementAt (n -# 1#) xs

filter :: (a -> Bool) -> [a] -> [a]
filter _ [] = []
filter wanted (x : xs) = if wanted x then x : filter wanted xs else filter wanted xs

concat :: [[a]] -> [a]
concat [] = []
concat (xs : others) = go xs others
  where
    go [] rest = concat rest
    go (y : ys) rest = y : go ys rest

concatMap :: (a -> [b]) -> [a] -> [b]
concatMap _ [] = []
concatMap f (x : xs) = appendThenMap (f x) f xs

appendThenMap :: [b] -> (a -> [b]) -> [a] -> [b]
appendThenMap [] f xs = concatMap f xs
appendThenMap (y : ys) f xs = y : appendThenMap ys f xs

reverse :: [a] -> [a]
reverse list = go [] list
  where
    go done [] = done
    go done (x : xs) = go (x : done) xs

-- Folds. Each is inlined, so that its loop calls a known function.

foldl :: (b -> a -> b) -> b -> [a] -> b
foldl f start list = go start list
  where
    go acc [] = acc
    go acc (x : xs) = go (f acc x) xs
{-# INLINE foldl #-}

foldl' :: (b -> a -> b) -> b -> [a] -> b
foldl' f start list = go start list
  where
    go !acc [] = acc
    go !acc (x : xs) = go (f acc x) xs
{-# INLINE foldl' #-}

foldl1 :: (a -> a -> a) -> [a] -> a
foldl1 f (x : xs) = foldl f x xs
foldl1 _ [] = errorEmptyList "foldl1"
{-# INLINE foldl1 #-}

foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' f (x : xs) = foldl' f x xs
foldl1' _ [] = errorEmptyList "foldl1'"
{-# INLINE foldl1' #-}

foldr1 :: (a -> a -> a) -> [a] -> a
foldr1 _ [x] = x
foldr1 f (x : xs) = f x (foldr1 f xs)
foldr1 _ [] = errorEmptyList "foldr1"

sum :: Num a => [a] -> a
sum xs = foldl' (+) 0 xs

product :: Num a => [a] -> a
product xs = foldl' (*) 1 xs

maximum :: Ord a => [a] -> a
maximum [] = errorEmptyList "maximum"
maximum (x : xs) = foldl' max x xs

minimum :: Ord a => [a] -> a
minimum [] = errorEmptyList "minimum"
minimum (x : xs) = foldl' min x xs

and :: [Bool] -> Bool
and [] = True
and (x : xs) = x && and xs

or :: [Bool] -> Bool
or [] = False
or (x : xs) = x || or xs

any :: (a -> Bool) -> [a] -> Bool
any holds xs = foldr (\x rest -> holds x || rest) False xs
{-# INLINE any #-}

all :: (a -> Bool) -> [a] -> Bool
all holds xs = foldr (\x rest -> holds x && rest) True xs
{-# INLINE all #-}

elem :: Eq a => a -> [a] -> Bool
elem _ [] = False
elem x (y : ys) = x == y || elem x ys

notElem :: Eq a => a -> [a] -> Bool
notElem _ [] = True
notElem x (y : ys) = x /= y && notElem x ys

lookup :: Eq k => k -> [(k, v)] -> Maybe v
lookup _ [] = Nothing
lookup key ((k, v) : rest) = if key == k then Just v else lookup key rest

-- Scans

scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f acc list = acc : case list of
  [] -> []
  x : xs -> scanl f (f acc x) xs

scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f !acc list = acc : case list of
  [] -> []
  x : xs -> scanl' f (f acc x) xs

scanl1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ [] = []
scanl1 f (x : xs) = scanl f x xs

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr _ end [] = [end]
scanr f end (x : xs) = let rest = scanr f end xs in f x (head rest) : rest

scanr1 :: (a -> a -> a) -> [a] -> [a]
scanr1 _ [] = []
scanr1 _ [x] = [x]
scanr1 f (x : xs) = let rest = scanr1 f xs in f x (head rest) : rest

-- Unending lists

iterate :: (a -> a) -> a -> [a]
iterate f x = x : iterate f (f x)

iterate' :: (a -> a) -> a -> [a]
iterate' f x = let !next = f x in x : iterate' f next

repeat :: a -> [a]
repeat x = let xs = x : xs in xs

replicate :: Int -> a -> [a]
replicate (I# count) x = if isTrue# (count ># 0#) then copies count x else []

copies :: Int# -> a -> [a]
copies 1# x = [x]
copies n x = x : copies (n -# 1#) x

cycle :: [a] -> [a]
cycle [] = errorEmptyList "cycle"
cycle xs = let loop = xs ++ loop in loop

-- Sublists

take :: Int -> [a] -> [a]
take (I# count) xs = if isTrue# (count ># 0#) then takePositive count xs else []

-- | The last cell ends the list at once, so that it does not hold on to the rest of the input.
takePositive :: Int# -> [a] -> [a]
takePositive _ [] = []
takePositive 1# (x : _) = [x]
takePositive n (x : xs) = x : takePositive (n -# 1#) xs

drop :: Int -> [a] -> [a]
drop (I# count) xs = if isTrue# (count ># 0#) then dropPositive count xs else xs

dropPositive :: Int# -> [a] -> [a]
dropPositive _ [] = []
dropPositive 1# (_ : xs) = xs
dropPositive n (_ : xs) = dropPositive (n -# 1#) xs

splitAt :: Int -> [a] -> ([a], [a])
splitAt (I# count) xs = if isTrue# (count ># 0#) then splitPositive count xs else ([], xs)

splitPositive :: Int# -> [a] -> ([a], [a])
splitPositive _ [] = ([], [])
splitPositive 1# (x : xs) = ([x], xs)
splitPositive n (x : xs) = let (front, back) = splitPositive (n -# 1#) xs in (x : front, back)

takeWhile :: (a -> Bool) -> [a] -> [a]
takeWhile holds (x : xs) | holds x = x : takeWhile holds xs
takeWhile _ _ = []

dropWhile :: (a -> Bool) -> [a] -> [a]
dropWhile holds (x : xs) | holds x = dropWhile holds xs
dropWhile _ xs = xs

span :: (a -> Bool) -> [a] -> ([a], [a])
span holds (x : xs) | holds x = let (front, back) = span holds xs in (x : front, back)
span _ xs = ([], xs)

break :: (a -> Bool) -> [a] -> ([a], [a])
break stop (x : xs) | not (stop x) = let (front, back) = break stop xs in (x : front, back)
break _ xs = ([], xs)

-- Zips

zip :: [a] -> [b] -> [(a, b)]
zip (a : as) (b : bs) = (a, b) : zip as bs
zip _ _ = []

zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 (a : as) (b : bs) (c : cs) = (a, b, c) : zip3 as bs cs
zip3 _ _ _ = []

zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f (a : as) (b : bs) = f a b : zipWith f as bs
zipWith _ _ _ = []

zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f (a : as) (b : bs) (c : cs) = f a b c : zipWith3 f as bs cs
zipWith3 _ _ _ _ = []

unzip :: [(a, b)] -> ([a], [b])
unzip [] = ([], [])
unzip ((a, b) : rest) = let (as, bs) = unzip rest in (a : as, b : bs)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 [] = ([], [], [])
unzip3 ((a, b, c) : rest) = let (as, bs, cs) = unzip3 rest in (a : as, b : bs, c : cs)
