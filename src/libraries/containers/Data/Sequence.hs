{-# LANGUAGE PatternSynonyms, ViewPatterns, TypeFamilies #-}
{-# LANGUAGE NoMonoLocalBinds #-}
-- | Finite sequences, with constant time at both ends and logarithmic time to index, cut and join.
module Data.Sequence
  ( Seq (Empty, (:<|), (:|>)), empty, singleton, (<|), (|>), (><)
  , fromList, fromFunction, fromArray, replicate, replicateA, replicateM, cycleTaking
  , iterateN, unfoldr, unfoldl, null, length, ViewL (..), viewl, ViewR (..), viewr
  , scanl, scanl1, scanr, scanr1, tails, inits, chunksOf
  , takeWhileL, takeWhileR, dropWhileL, dropWhileR, spanl, spanr, breakl, breakr, partition, filter
  , sort, sortBy, sortOn, unstableSort, unstableSortBy, unstableSortOn
  , lookup, (!?), index, adjust, adjust', update, take, drop, insertAt, deleteAt, splitAt
  , elemIndexL, elemIndicesL, elemIndexR, elemIndicesR, findIndexL, findIndicesL, findIndexR, findIndicesR
  , foldMapWithIndex, foldlWithIndex, foldrWithIndex, mapWithIndex, traverseWithIndex, reverse, intersperse
  , zip, zipWith, zip3, zipWith3, zip4, zipWith4, unzip, unzipWith
  ) where

import Control.Applicative (Alternative)
import qualified Control.Applicative as Applicative
import Control.DeepSeq (NFData (..))
import Control.Monad (MonadPlus, ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Array (Array, Ix, elems)
import Data.Containers.Internal.FromList
import Data.Data (Data (..))
import Data.Data.Abstract
import Data.Foldable (fold, foldl', toList)
import Data.Functor.Classes
import qualified Data.List as List
import Data.Maybe (fromMaybe, listToMaybe)
import Data.Sequence.Internal.Edit
import Data.Sequence.Internal.Tree hiding (replicate)
import qualified Data.Sequence.Internal.Tree as Tree
import Data.String (IsString (..))
import GHC.Generics (Generic, Generic1)
import qualified GHC.IsList as Exts
import Prelude hiding
  ( drop, filter, length, lookup, null, replicate, reverse, scanl, scanl1, scanr, scanr1, splitAt, take, unzip, zip
  , zip3, zipWith, zipWith3
  )

infixr 5 <|, ><, :<, :<|
infixl 5 |>, :>, :|>

pattern Empty :: Seq a
pattern Empty = Nil

pattern (:<|) :: a -> Seq a -> Seq a
pattern x :<| rest <- (viewl -> x :< rest)
  where
    x :<| rest = x <| rest

pattern (:|>) :: Seq a -> a -> Seq a
pattern rest :|> x <- (viewr -> rest :> x)
  where
    rest :|> x = rest |> x

instance Eq a => Eq (Seq a) where
  xs == ys = length xs == length ys && toList xs == toList ys

instance Ord a => Ord (Seq a) where
  compare xs ys = compare (toList xs) (toList ys)

instance Show a => Show (Seq a) where
  showsPrec precedence = showsFromList precedence . toList

instance Read a => Read (Seq a) where
  readsPrec = readsFromList fromList

instance NFData a => NFData (Seq a) where
  rnf = rnf . toList

instance Semigroup (Seq a) where
  (<>) = (><)

instance Monoid (Seq a) where
  mempty = empty

instance Applicative Seq where
  pure = singleton
  (<*>) = ap

instance Monad Seq where
  xs >>= f = foldl' (\done x -> done >< f x) empty xs

instance MonadFail Seq where
  fail _ = empty

instance Alternative Seq where
  empty = Nil
  (<|>) = (><)

instance MonadPlus Seq

-- Building

empty :: Seq a
empty = Nil

singleton :: a -> Seq a
singleton x = Single (Leaf x)

(<|) :: a -> Seq a -> Seq a
x <| xs = pushLeft (Leaf x) xs

(|>) :: Seq a -> a -> Seq a
xs |> x = pushRight xs (Leaf x)

(><) :: Seq a -> Seq a -> Seq a
(><) = append

fromList :: [a] -> Seq a
fromList xs = List.foldl' (|>) empty xs

asList :: ([a] -> [b]) -> Seq a -> Seq b
asList f xs = fromList (f (toList xs))

replicate :: Int -> a -> Seq a
replicate count x
  | count < 0 = errorWithoutStackTrace "replicate takes a nonnegative integer argument"
  | otherwise = Tree.replicate count (Leaf x)

replicateA, replicateM :: Applicative f => Int -> f a -> f (Seq a)
replicateA count action = sequenceA (replicate count action)
replicateM = replicateA

fromFunction :: Int -> (Int -> a) -> Seq a
fromFunction count f = mapWithIndex (\i _ -> f i) (replicate count ())

cycleTaking :: Int -> Seq a -> Seq a
cycleTaking count xs
  | count <= length xs = take count xs
  | null xs = errorWithoutStackTrace "cycleTaking cannot take a positive number of elements from an empty cycle."
  | otherwise = cycleTaking count (xs >< xs)

iterateN :: Int -> (a -> a) -> a -> Seq a
iterateN count f x = fromList (List.take count (iterate f x))

unfoldr :: (b -> Maybe (a, b)) -> b -> Seq a
unfoldr next = fromList . List.unfoldr next

unfoldl :: (b -> Maybe (b, a)) -> b -> Seq a
unfoldl next = reverse . unfoldr (fmap (\(seed, x) -> (x, seed)) . next)

-- The ends

null :: Seq a -> Bool
null Nil = True
null _ = False

length :: Seq a -> Int
length = size

data ViewL a = EmptyL | a :< Seq a
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

data ViewR a = EmptyR | Seq a :> a
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

viewl :: Seq a -> ViewL a
viewl xs = popLeft EmptyL (\node rest -> case node of { Leaf x -> x :< rest; _ -> EmptyL }) xs

viewr :: Seq a -> ViewR a
viewr xs = popRight EmptyR (\node rest -> case node of { Leaf x -> rest :> x; _ -> EmptyR }) xs

-- Positions

isPosition :: Int -> Seq a -> Bool
isPosition i xs = i >= 0 && i < length xs

lookup :: Int -> Seq a -> Maybe a
lookup i xs = if isPosition i xs then elementAt i xs else Nothing

(!?) :: Seq a -> Int -> Maybe a
xs !? i = lookup i xs

index :: Seq a -> Int -> a
index xs i = case xs !? i of
  Just x -> x
  Nothing -> errorWithoutStackTrace ("index out of bounds in call to: Data.Sequence.index " ++ show i)

adjust, adjust' :: (a -> a) -> Int -> Seq a -> Seq a
adjust f i xs = if isPosition i xs then modifyAt (\x -> Leaf (f x)) i xs else xs
adjust' f i xs = if isPosition i xs then modifyAt (\x -> Leaf $! f x) i xs else xs

update, insertAt :: Int -> a -> Seq a -> Seq a
update i x xs = if isPosition i xs then modifyAt (\_ -> Leaf x) i xs else xs
insertAt i x xs = if max 0 i < length xs then insertLeaf (Leaf x) (max 0 i) xs else xs |> x

take, drop, deleteAt :: Int -> Seq a -> Seq a
take count = fst . splitAt count
drop count = snd . splitAt count
deleteAt i xs = if isPosition i xs then deleteLeaf i xs else xs

splitAt :: Int -> Seq a -> (Seq a, Seq a)
splitAt count xs
  | count <= 0 = (empty, xs)
  | count >= length xs = (xs, empty)
  | otherwise = case splitAround count xs of (front, node, back) -> (front, pushLeft node back)

tails, inits :: Seq a -> Seq (Seq a)
tails xs = fromFunction (length xs + 1) (`drop` xs)
inits xs = fromFunction (length xs + 1) (`take` xs)

chunksOf :: Int -> Seq a -> Seq (Seq a)
chunksOf count xs
  | count <= 0 && not (null xs) =
      errorWithoutStackTrace "chunksOf: A non-empty sequence can only be broken up into positively-sized chunks."
  | otherwise = unfoldr (\rest -> if null rest then Nothing else Just (splitAt count rest)) xs

-- Searching. The names that end in R work from the right.

findIndicesL, findIndicesR :: (a -> Bool) -> Seq a -> [Int]
findIndicesL wanted = List.findIndices wanted . toList
findIndicesR wanted xs = map (\i -> length xs - 1 - i) (findIndicesL wanted (reverse xs))

findIndexL, findIndexR :: (a -> Bool) -> Seq a -> Maybe Int
findIndexL wanted = listToMaybe . findIndicesL wanted
findIndexR wanted = listToMaybe . findIndicesR wanted

elemIndicesL, elemIndicesR :: Eq a => a -> Seq a -> [Int]
elemIndicesL x = findIndicesL (x ==)
elemIndicesR x = findIndicesR (x ==)

elemIndexL, elemIndexR :: Eq a => a -> Seq a -> Maybe Int
elemIndexL x = findIndexL (x ==)
elemIndexR x = findIndexR (x ==)

spanl, spanr, breakl, breakr, partition :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
spanl holds = breakl (not . holds)
spanr holds = breakr (not . holds)
breakl stop xs = splitAt (fromMaybe (length xs) (findIndexL stop xs)) xs
breakr stop xs = case splitAt (maybe 0 (+ 1) (findIndexR stop xs)) xs of (front, back) -> (back, front)
partition wanted = foldl' (\(!yes, !no) x -> if wanted x then (yes |> x, no) else (yes, no |> x)) (empty, empty)

takeWhileL, takeWhileR, dropWhileL, dropWhileR, filter :: (a -> Bool) -> Seq a -> Seq a
takeWhileL holds = fst . spanl holds
takeWhileR holds = fst . spanr holds
dropWhileL holds = snd . spanl holds
dropWhileR holds = snd . spanr holds
filter wanted = asList (List.filter wanted)

-- Whole sequences

sort, unstableSort :: Ord a => Seq a -> Seq a
sort = asList List.sort
unstableSort = sort

sortBy, unstableSortBy :: (a -> a -> Ordering) -> Seq a -> Seq a
sortBy order = asList (List.sortBy order)
unstableSortBy = sortBy

sortOn, unstableSortOn :: Ord b => (a -> b) -> Seq a -> Seq a
sortOn key = asList (List.sortOn key)
unstableSortOn = sortOn

scanl :: (b -> a -> b) -> b -> Seq a -> Seq b
scanl f start = asList (List.scanl f start)

scanr :: (a -> b -> b) -> b -> Seq a -> Seq b
scanr f end = asList (List.scanr f end)

scanl1, scanr1 :: (a -> a -> a) -> Seq a -> Seq a
scanl1 f = asList (List.scanl1 f)
scanr1 f = asList (List.scanr1 f)

intersperse :: a -> Seq a -> Seq a
intersperse separator = asList (List.intersperse separator)

foldMapWithIndex :: Monoid m => (Int -> a -> m) -> Seq a -> m
foldMapWithIndex f = fold . mapWithIndex f

foldlWithIndex :: (b -> Int -> a -> b) -> b -> Seq a -> b
foldlWithIndex f start = foldl (\acc (i, x) -> f acc i x) start . mapWithIndex (,)

foldrWithIndex :: (Int -> a -> b -> b) -> b -> Seq a -> b
foldrWithIndex f end = foldr id end . mapWithIndex f

traverseWithIndex :: Applicative f => (Int -> a -> f b) -> Seq a -> f (Seq b)
traverseWithIndex f = sequenceA . mapWithIndex f

zip :: Seq a -> Seq b -> Seq (a, b)
zip = zipWith (,)

zipWith :: (a -> b -> c) -> Seq a -> Seq b -> Seq c
zipWith f xs = asList (List.zipWith f (toList xs))

zip3 :: Seq a -> Seq b -> Seq c -> Seq (a, b, c)
zip3 = zipWith3 (,,)

zipWith3 :: (a -> b -> c -> d) -> Seq a -> Seq b -> Seq c -> Seq d
zipWith3 f xs ys = zipWith id (zipWith f xs ys)

zip4 :: Seq a -> Seq b -> Seq c -> Seq d -> Seq (a, b, c, d)
zip4 = zipWith4 (,,,)

zipWith4 :: (a -> b -> c -> d -> e) -> Seq a -> Seq b -> Seq c -> Seq d -> Seq e
zipWith4 f xs ys zs = zipWith id (zipWith3 f xs ys zs)

unzip :: Seq (a, b) -> (Seq a, Seq b)
unzip pairs = (fmap fst pairs, fmap snd pairs)

unzipWith :: (a -> (b, c)) -> Seq a -> (Seq b, Seq c)
unzipWith f = unzip . fmap f

instance Eq1 Seq where liftEq same a b = liftEq same (toList a) (toList b)
instance Ord1 Seq where liftCompare order a b = liftCompare order (toList a) (toList b)
instance Show1 Seq where liftShowsPrec _ many precedence = showsUnaryWith (const many) "fromList" precedence . toList
instance Read1 Seq where liftReadsPrec _ many = readsData (readsUnaryWith (const many) "fromList" fromList)
instance MonadFix Seq where mfix body = fromList (mfix (toList . body))
instance MonadZip Seq where mzipWith = zipWith
instance a ~ Char => IsString (Seq a) where fromString = fromList

instance Exts.IsList (Seq a) where
  type Item (Seq a) = a
  fromList = fromList
  toList = toList

instance Data a => Data (Seq a) where
  gfoldl apply start whole = start fromList `apply` toList whole
  gunfold field start _ = field (start fromList)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.Sequence.Seq" "fromList"

fromArray :: Ix i => Array i a -> Seq a
fromArray = fromList . elems
