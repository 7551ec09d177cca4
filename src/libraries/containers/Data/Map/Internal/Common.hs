{-# LANGUAGE TypeFamilies, NoMonoLocalBinds #-}
-- | What Data.Map.Lazy and Data.Map.Strict both export: all that stores no new value. The
-- operations on whole maps are defined here. Those on two maps split one at the root of the
-- other, which takes O(m log (n/m + 1)) for sizes m <= n.
module Data.Map.Internal.Common
  ( Map, empty, null, size, lookupMin, lookupMax, deleteMin, deleteMax
  , foldr, foldl, foldr', foldl', foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey'
  , foldMapWithKey, elems, keys, assocs, toList, toAscList, toDescList
  , module Data.Map.Internal.Search
  , union, unions, difference, (\\), intersection, disjoint, restrictKeys, withoutKeys, compose
  , isSubmapOf, isSubmapOfBy, isProperSubmapOf, isProperSubmapOfBy
  , filter, filterWithKey, partition, partitionWithKey
  , keysSet, mapKeys, mapKeysMonotonic, valid
  ) where

import Data.Bifoldable (Bifoldable (..))
import Data.Containers.Internal.FromList
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.Foldable as Foldable
import Data.Functor.Classes
import Data.Map.Internal.Search
import Data.Map.Internal.Tree
import Data.Semigroup (Semigroup (..), stimesIdempotentMonoid)
import qualified Data.Set as Set
import qualified Data.Set.Internal.Tree as SetTree
import qualified GHC.IsList as Exts
import Prelude hiding (drop, filter, foldl, foldr, lookup, null, splitAt, take)

infixl 9 \\

instance Ord k => Semigroup (Map k a) where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Ord k => Monoid (Map k a) where
  mempty = Tip
  mconcat = unions

instance (Ord k, Read k, Read a) => Read (Map k a) where
  readsPrec = readsFromList lastWins

lastWins :: Ord k => [(k, a)] -> Map k a
lastWins = Foldable.foldl' (\t (k, x) -> union (leaf k x) t) Tip

union :: Ord k => Map k a -> Map k a -> Map k a
union s Tip = s
union Tip t = t
union s@(Bin 1 k x _ _) (Bin n ky y l r) = case compare k ky of
  LT -> balanceLeft ky y (union s l) r
  GT -> balanceRight ky y l (union s r)
  EQ -> Bin n k x l r
union (Bin _ k x l r) t = case splitLookup k t of
  (below, _, above) -> link k x (union l below) (union r above)

unions :: (Foldable f, Ord k) => f (Map k a) -> Map k a
unions = Foldable.foldl' union Tip

difference, (\\), intersection :: Ord k => Map k a -> Map k b -> Map k a
difference Tip _ = Tip
difference s Tip = s
difference s (Bin _ k _ l r) = case splitLookup k s of
  (below, _, above) -> append (difference below l) (difference above r)
(\\) = difference
intersection Tip _ = Tip
intersection _ Tip = Tip
intersection (Bin _ k x l r) t = case splitLookup k t of
  (below, found, above) -> linkMaybe k (x <$ found) (intersection l below) (intersection r above)

disjoint :: Ord k => Map k a -> Map k b -> Bool
disjoint Tip _ = True
disjoint _ Tip = True
disjoint (Bin _ k _ l r) t = case splitLookup k t of
  (below, Nothing, above) -> disjoint l below && disjoint r above
  _ -> False

restrictKeys, withoutKeys :: Ord k => Map k a -> Set.Set k -> Map k a
restrictKeys Tip _ = Tip
restrictKeys _ SetTree.Tip = Tip
restrictKeys (Bin _ k x l r) wanted = case Set.splitMember k wanted of
  (below, True, above) -> link k x (restrictKeys l below) (restrictKeys r above)
  (below, False, above) -> append (restrictKeys l below) (restrictKeys r above)
withoutKeys Tip _ = Tip
withoutKeys t SetTree.Tip = t
withoutKeys t (SetTree.Bin _ k l r) = case splitLookup k t of
  (below, _, above) -> append (withoutKeys below l) (withoutKeys above r)

compose :: Ord b => Map b c -> Map a b -> Map a c
compose _ Tip = Tip
compose outer (Bin _ k x l r) = linkMaybe k (lookup x outer) (compose outer l) (compose outer r)

isSubmapOf, isProperSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isSubmapOf = isSubmapOfBy (==)
isProperSubmapOf = isProperSubmapOfBy (==)

isSubmapOfBy, isProperSubmapOfBy :: Ord k => (a -> b -> Bool) -> Map k a -> Map k b -> Bool
isSubmapOfBy _ Tip _ = True
isSubmapOfBy p (Bin n k x l r) t = n <= size t && case splitLookup k t of
  (below, Just y, above) -> p x y && isSubmapOfBy p l below && isSubmapOfBy p r above
  _ -> False
isProperSubmapOfBy p s t = size s < size t && isSubmapOfBy p s t

filter :: (a -> Bool) -> Map k a -> Map k a
filter p = filterWithKey (\_ x -> p x)

filterWithKey :: (k -> a -> Bool) -> Map k a -> Map k a
filterWithKey _ Tip = Tip
filterWithKey p t@(Bin n k x l r)
  | not (p k x) = append l' r'
  | size l' + size r' + 1 == n = t
  | otherwise = link k x l' r'
  where
    !l' = filterWithKey p l
    !r' = filterWithKey p r

partition :: (a -> Bool) -> Map k a -> (Map k a, Map k a)
partition p = partitionWithKey (\_ x -> p x)

partitionWithKey :: (k -> a -> Bool) -> Map k a -> (Map k a, Map k a)
partitionWithKey _ Tip = (Tip, Tip)
partitionWithKey p (Bin _ k x l r)
  | p k x = both (link k x yesL yesR) (append noL noR)
  | otherwise = both (append yesL yesR) (link k x noL noR)
  where
    !(yesL, noL) = partitionWithKey p l
    !(yesR, noR) = partitionWithKey p r
    both !yes !no = (yes, no)

keysSet :: Map k a -> Set.Set k
keysSet Tip = SetTree.Tip
keysSet (Bin n k _ l r) = SetTree.Bin n k (keysSet l) (keysSet r)

mapKeys :: Ord j => (k -> j) -> Map k a -> Map j a
mapKeys f t = lastWins [(f k, x) | (k, x) <- toAscList t]

mapKeysMonotonic :: (k -> j) -> Map k a -> Map j a
mapKeysMonotonic _ Tip = Tip
mapKeysMonotonic f (Bin n k x l r) = Bin n (f k) x (mapKeysMonotonic f l) (mapKeysMonotonic f r)

valid :: Ord k => Map k a -> Bool
valid = Set.valid . keysSet

instance Eq2 Map where liftEq2 f g a b = size a == size b && liftEq (liftEq2 f g) (toList a) (toList b)
instance Ord2 Map where liftCompare2 f g a b = liftCompare (liftCompare2 f g) (toList a) (toList b)
instance Eq k => Eq1 (Map k) where liftEq = liftEq2 (==)
instance Ord k => Ord1 (Map k) where liftCompare = liftCompare2 compare
instance Show k => Show1 (Map k) where liftShowsPrec = liftShowsPrec2 showsPrec showList
instance Bifoldable Map where bifoldMap f g = foldMapWithKey (\k x -> f k <> g x)

instance Show2 Map where
  liftShowsPrec2 k ks x xs precedence = showsUnaryWith (\_ -> liftShowList2 k ks x xs) "fromList" precedence . toList

instance (Ord k, Read k) => Read1 (Map k) where
  liftReadsPrec one many = readsData (readsUnaryWith (\_ -> liftReadList one many) "fromList" lastWins)

instance Ord k => Exts.IsList (Map k a) where
  type Item (Map k a) = (k, a)
  fromList = lastWins
  toList = toList

instance (Data k, Data a, Ord k) => Data (Map k a) where
  gfoldl apply start whole = start lastWins `apply` toList whole
  gunfold field start _ = field (start lastWins)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.Map.Internal.Map" "fromList"
