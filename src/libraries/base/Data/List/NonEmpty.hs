-- | Lists with at least one element.
module Data.List.NonEmpty
  ( NonEmpty (..), map, intersperse, scanl, scanr, scanl1, scanr1, transpose, sortBy, sortWith
  , length, head, tail, last, init, singleton, (<|), cons, uncons, unfold, unfoldr, sort, reverse, inits, tails
  , iterate, repeat, cycle, insert, some1, take, drop, splitAt, takeWhile, dropWhile, span, break, filter, partition
  , group, groupBy, groupWith, groupAllWith, group1, groupBy1, groupWith1, groupAllWith1, isPrefixOf
  , nub, nubBy, (!!), zip, zipWith, unzip, fromList, toList, nonEmpty, xor
  ) where

import Control.Applicative (Alternative (..), liftA2)
import qualified Data.Foldable as Foldable
import Data.Function (on)
import qualified Data.List as List
import GHC.Monoid (NonEmpty (..))
import Prelude hiding
  ( break, cycle, drop, dropWhile, filter, head, init, iterate, last, length, map, repeat, reverse, scanl, scanl1
  , scanr, scanr1, span, splitAt, tail, take, takeWhile, unzip, zip, zipWith, (!!)
  )

infixr 5 <|
infixl 9 !!

-- Conversion

nonEmpty :: [a] -> Maybe (NonEmpty a)
nonEmpty [] = Nothing
nonEmpty (x : xs) = Just (x :| xs)

fromList :: [a] -> NonEmpty a
fromList (x : xs) = x :| xs
fromList [] = errorWithoutStackTrace "NonEmpty.fromList: empty list"

toList :: NonEmpty a -> [a]
toList ~(x :| xs) = x : xs

-- | Applies a function that gives a non-empty list when it is given one.
asList :: ([a] -> [b]) -> NonEmpty a -> NonEmpty b
asList f xs = fromList (f (toList xs))

-- Building

singleton :: a -> NonEmpty a
singleton x = x :| []

(<|), cons :: a -> NonEmpty a -> NonEmpty a
x <| xs = x :| toList xs
cons = (<|)

unfoldr :: (a -> (b, Maybe a)) -> a -> NonEmpty b
unfoldr next seed = case next seed of (x, later) -> x :| maybe [] (toList . unfoldr next) later

iterate :: (a -> a) -> a -> NonEmpty a
iterate f x = fromList (List.iterate f x)

repeat :: a -> NonEmpty a
repeat x = x :| List.repeat x

insert :: Ord a => a -> [a] -> NonEmpty a
insert x xs = fromList (List.insert x xs)

some1 :: Alternative f => f a -> f (NonEmpty a)
some1 item = liftA2 (:|) item (many item)

inits, tails :: Foldable f => f a -> NonEmpty [a]
inits = fromList . List.inits . Foldable.toList
tails = fromList . List.tails . Foldable.toList

scanl :: Foldable f => (b -> a -> b) -> b -> f a -> NonEmpty b
scanl f start = fromList . List.scanl f start . Foldable.toList

scanr :: Foldable f => (a -> b -> b) -> b -> f a -> NonEmpty b
scanr f end = fromList . List.scanr f end . Foldable.toList

-- Taking apart

head, last :: NonEmpty a -> a
head (x :| _) = x
last = List.last . toList

tail, init :: NonEmpty a -> [a]
tail (_ :| xs) = xs
init = List.init . toList

uncons :: NonEmpty a -> (a, Maybe (NonEmpty a))
uncons ~(x :| xs) = (x, nonEmpty xs)

length :: NonEmpty a -> Int
length = List.length . toList

(!!) :: NonEmpty a -> Int -> a
xs !! n = if n < 0 then errorWithoutStackTrace "NonEmpty.!! negative argument" else toList xs List.!! n

xor :: NonEmpty Bool -> Bool
xor = List.foldl' (/=) False . toList

isPrefixOf :: Eq a => [a] -> NonEmpty a -> Bool
isPrefixOf prefix = List.isPrefixOf prefix . toList

take, drop :: Int -> NonEmpty a -> [a]
take n = List.take n . toList
drop n = List.drop n . toList

splitAt :: Int -> NonEmpty a -> ([a], [a])
splitAt n = List.splitAt n . toList

takeWhile, dropWhile, filter :: (a -> Bool) -> NonEmpty a -> [a]
takeWhile holds = List.takeWhile holds . toList
dropWhile holds = List.dropWhile holds . toList
filter holds = List.filter holds . toList

span, break, partition :: (a -> Bool) -> NonEmpty a -> ([a], [a])
span holds = List.span holds . toList
break holds = List.break holds . toList
partition holds = List.partition holds . toList

-- Transforming

map :: (a -> b) -> NonEmpty a -> NonEmpty b
map = fmap

reverse, cycle :: NonEmpty a -> NonEmpty a
reverse = asList List.reverse
cycle = asList List.cycle

intersperse :: a -> NonEmpty a -> NonEmpty a
intersperse separator = asList (List.intersperse separator)

scanl1, scanr1 :: (a -> a -> a) -> NonEmpty a -> NonEmpty a
scanl1 f = asList (List.scanl1 f)
scanr1 f = asList (List.scanr1 f)

transpose :: NonEmpty (NonEmpty a) -> NonEmpty (NonEmpty a)
transpose = fmap fromList . asList (List.transpose . List.map toList)

sort :: Ord a => NonEmpty a -> NonEmpty a
sort = asList List.sort

sortBy :: (a -> a -> Ordering) -> NonEmpty a -> NonEmpty a
sortBy order = asList (List.sortBy order)

sortWith :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty a
sortWith key = sortBy (compare `on` key)

nub :: Eq a => NonEmpty a -> NonEmpty a
nub = asList List.nub

nubBy :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty a
nubBy same = asList (List.nubBy same)

zip :: NonEmpty a -> NonEmpty b -> NonEmpty (a, b)
zip = zipWith (,)

zipWith :: (a -> b -> c) -> NonEmpty a -> NonEmpty b -> NonEmpty c
zipWith f ~(x :| xs) ~(y :| ys) = f x y :| List.zipWith f xs ys

unzip :: Functor f => f (a, b) -> (f a, f b)
unzip pairs = (fmap fst pairs, fmap snd pairs)

-- Grouping. The @All@ forms sort first.

group :: (Foldable f, Eq a) => f a -> [NonEmpty a]
group = groupBy (==)

groupBy :: Foldable f => (a -> a -> Bool) -> f a -> [NonEmpty a]
groupBy same = List.map fromList . List.groupBy same . Foldable.toList

groupWith :: (Foldable f, Eq b) => (a -> b) -> f a -> [NonEmpty a]
groupWith key = groupBy ((==) `on` key)

groupAllWith :: Ord b => (a -> b) -> [a] -> [NonEmpty a]
groupAllWith key = groupWith key . List.sortOn key

group1 :: Eq a => NonEmpty a -> NonEmpty (NonEmpty a)
group1 = groupBy1 (==)

groupBy1 :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupBy1 same = asList (groupBy same)

groupWith1 :: Eq b => (a -> b) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupWith1 key = asList (groupWith key)

groupAllWith1 :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupAllWith1 key = asList (groupAllWith key)

unfold :: (a -> (b, Maybe a)) -> a -> NonEmpty b
unfold = unfoldr
