{-# LANGUAGE TypeFamilies, NoMonoLocalBinds #-}
-- | What Data.IntMap.Lazy and Data.IntMap.Strict both export: all that stores no new value.
module Data.IntMap.Internal.Common
  ( IntMap, Key, empty, null, size, foldr, foldl, foldr', foldl'
  , foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey
  , elems, keys, assocs, toList, toAscList, toDescList
  , lookup, (!?), (!), findWithDefault, member, notMember
  , lookupLT, lookupGT, lookupLE, lookupGE, delete
  , lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax
  , minView, maxView, minViewWithKey, maxViewWithKey, deleteFindMin, deleteFindMax
  , split, splitLookup, splitRoot
  , union, unions, difference, (\\), intersection, disjoint, restrictKeys, withoutKeys, compose
  , isSubmapOf, isSubmapOfBy, isProperSubmapOf, isProperSubmapOfBy
  , filter, filterWithKey, partition, partitionWithKey, keysSet, mapKeys, mapKeysMonotonic
  ) where

import Data.Containers.Internal.Span
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.Foldable as Foldable
import Data.Functor.Classes
import Data.IntMap.Internal.Tree
import qualified Data.IntSet as IntSet
import qualified Data.IntSet.Internal.Tree as SetTree
import Data.Maybe (fromMaybe, isJust)
import Data.Semigroup (Semigroup (..), stimesIdempotentMonoid)
import qualified GHC.IsList as Exts
import Prelude hiding (filter, foldl, foldr, lookup, null)

infixl 9 !, !?, \\

instance Semigroup (IntMap a) where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Monoid (IntMap a) where
  mempty = Nil
  mconcat = unions

(!?) :: IntMap a -> Key -> Maybe a
t !? k = lookup k t

(!) :: IntMap a -> Key -> a
t ! k = fromMaybe (missingKey k) (lookup k t)

missingKey :: Key -> a
missingKey k = error ("IntMap.!: key " ++ show k ++ " is not an element of the map")
{-# NOINLINE missingKey #-}

findWithDefault :: a -> Key -> IntMap a -> a
findWithDefault fallback k t = fromMaybe fallback (lookup k t)

member, notMember :: Key -> IntMap a -> Bool
member k t = isJust (lookup k t)
notMember k t = not (member k t)

lookupLT, lookupGT, lookupLE, lookupGE :: Key -> IntMap a -> Maybe (Key, a)
lookupLT k t = if k == minBound then Nothing else lookupLE (k - 1) t
lookupGT k t = if k == maxBound then Nothing else lookupGE (k + 1) t
lookupLE !k = go Nil
  where
    go below (Bin middle l r) = if k < middle then go below l else go l r
    go _ (Tip kx x) | kx <= k = Just (kx, x)
    go below _ = lookupMax below
lookupGE !k = go Nil
  where
    go above (Bin middle l r) = if k < middle then go r l else go above r
    go _ (Tip kx x) | kx >= k = Just (kx, x)
    go above _ = lookupMin above

delete :: Key -> IntMap a -> IntMap a
delete k t = edit (const Nil) k t

lookupMin, lookupMax :: IntMap a -> Maybe (Key, a)
lookupMin (Bin _ l _) = lookupMin l
lookupMin (Tip k x) = Just (k, x)
lookupMin Nil = Nothing
lookupMax (Bin _ _ r) = lookupMax r
lookupMax (Tip k x) = Just (k, x)
lookupMax Nil = Nothing

findMin, findMax :: IntMap a -> (Key, a)
findMin = fromMaybe (error "findMin: empty map has no minimal element") . lookupMin
findMax = fromMaybe (error "findMax: empty map has no maximal element") . lookupMax

deleteMin, deleteMax :: IntMap a -> IntMap a
deleteMin (Bin middle l r) = branch middle (deleteMin l) r
deleteMin _ = Nil
deleteMax (Bin middle l r) = branch middle l (deleteMax r)
deleteMax _ = Nil

minViewWithKey, maxViewWithKey :: IntMap a -> Maybe ((Key, a), IntMap a)
minViewWithKey t = fmap (\entry -> (entry, deleteMin t)) (lookupMin t)
maxViewWithKey t = fmap (\entry -> (entry, deleteMax t)) (lookupMax t)

minView, maxView :: IntMap a -> Maybe (a, IntMap a)
minView t = fmap (\(_, x) -> (x, deleteMin t)) (lookupMin t)
maxView t = fmap (\(_, x) -> (x, deleteMax t)) (lookupMax t)

deleteFindMin, deleteFindMax :: IntMap a -> ((Key, a), IntMap a)
deleteFindMin =
  fromMaybe (error "deleteFindMin: empty map has no minimal element", Nil) . minViewWithKey
deleteFindMax =
  fromMaybe (error "deleteFindMax: empty map has no maximal element", Nil) . maxViewWithKey

split :: Key -> IntMap a -> (IntMap a, IntMap a)
split !k t = case t of
  Bin middle l r
    | k < middle -> case split k l of (below, above) -> both below (branch middle above r)
    | otherwise -> case split k r of (below, above) -> both (branch middle l below) above
  Tip kx _
    | kx < k -> (t, Nil)
    | kx > k -> (Nil, t)
  _ -> (Nil, Nil)
  where
    both !below !above = (below, above)

splitLookup :: Key -> IntMap a -> (IntMap a, Maybe a, IntMap a)
splitLookup k t = let !(below, above) = split k t; !found = lookup k t in (below, found, above)

splitRoot :: IntMap a -> [IntMap a]
splitRoot Nil = []
splitRoot (Bin _ l r) = [l, r]
splitRoot t = [t]

union :: IntMap a -> IntMap a -> IntMap a
union = merge (\k x _ -> Tip k x) id id

unions :: Foldable f => f (IntMap a) -> IntMap a
unions = Foldable.foldl' union Nil

difference, (\\), intersection :: IntMap a -> IntMap b -> IntMap a
difference = merge (\_ _ _ -> Nil) id (const Nil)
(\\) = difference
intersection = merge (\k x _ -> Tip k x) (const Nil) (const Nil)

disjoint :: IntMap a -> IntMap b -> Bool
disjoint s t = null (intersection s t)

-- | Follows the map only as far as the set has keys in the same part of the range.
restrictKeys, withoutKeys :: IntMap a -> IntSet.IntSet -> IntMap a
restrictKeys _ SetTree.Nil = Nil
restrictKeys (Bin middle l r) wanted = case IntSet.split middle wanted of
  (below, above) ->
    let from = if IntSet.member middle wanted then IntSet.insert middle above else above
     in branch middle (restrictKeys l below) (restrictKeys r from)
restrictKeys t@(Tip k _) wanted | IntSet.member k wanted = t
restrictKeys _ _ = Nil
withoutKeys t unwanted = difference t (restrictKeys t unwanted)

compose :: IntMap c -> IntMap Int -> IntMap c
compose outer (Bin middle l r) = branch middle (compose outer l) (compose outer r)
compose outer (Tip k x) = maybe Nil (Tip k) (lookup x outer)
compose _ Nil = Nil

isSubmapOf, isProperSubmapOf :: Eq a => IntMap a -> IntMap a -> Bool
isSubmapOf = isSubmapOfBy (==)
isProperSubmapOf = isProperSubmapOfBy (==)

isSubmapOfBy, isProperSubmapOfBy :: (a -> b -> Bool) -> IntMap a -> IntMap b -> Bool
isSubmapOfBy p s t = foldrWithKey (\k x rest -> maybe False (p x) (lookup k t) && rest) True s
isProperSubmapOfBy p s t = isSubmapOfBy p s t && size s < size t

filter :: (a -> Bool) -> IntMap a -> IntMap a
filter p = filterWithKey (\_ x -> p x)

filterWithKey :: (Key -> a -> Bool) -> IntMap a -> IntMap a
filterWithKey p (Bin middle l r) = branch middle (filterWithKey p l) (filterWithKey p r)
filterWithKey p t@(Tip k x) | p k x = t
filterWithKey _ _ = Nil

partition :: (a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partition p = partitionWithKey (\_ x -> p x)

partitionWithKey :: (Key -> a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partitionWithKey p t = let !yes = filterWithKey p t; !no = difference t yes in (yes, no)

keysSet :: IntMap a -> IntSet.IntSet
keysSet (Bin _ l r) = IntSet.union (keysSet l) (keysSet r)
keysSet (Tip k _) = IntSet.singleton k
keysSet Nil = IntSet.empty

mapKeys, mapKeysMonotonic :: (Key -> Key) -> IntMap a -> IntMap a
mapKeys f = foldlWithKey' (\t k x -> put (f k) x t) Nil
mapKeysMonotonic = mapKeys

instance Eq1 IntMap where liftEq same a b = liftEq (liftEq same) (toList a) (toList b)
instance Ord1 IntMap where liftCompare order a b = liftCompare (liftCompare order) (toList a) (toList b)

instance Show1 IntMap where
  liftShowsPrec one many precedence = showsUnaryWith (\_ -> liftShowList one many) "fromList" precedence . toList

instance Read1 IntMap where
  liftReadsPrec one many = readsData (readsUnaryWith (\_ -> liftReadList one many) "fromList" fromPairs)

-- | The last value of a key is kept.
fromPairs :: [(Int, a)] -> IntMap a
fromPairs pairs = unions [Tip k x | (k, x) <- reverse pairs]

instance Exts.IsList (IntMap a) where
  type Item (IntMap a) = (Int, a)
  fromList = fromPairs
  toList = toList

instance Data a => Data (IntMap a) where
  gfoldl apply start whole = start fromPairs `apply` toList whole
  gunfold field start _ = field (start fromPairs)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.IntMap.Internal.IntMap" "fromList"
