{-# LANGUAGE TypeFamilies, NoMonoLocalBinds #-}
-- | Finite sets of Ints. The operations on two sets, and those made from others, are here.
module Data.IntSet
  ( IntSet, Key, empty, singleton, fromList, fromAscList, fromDistinctAscList
  , insert, delete, alterF
  , member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size
  , isSubsetOf, isProperSubsetOf, disjoint, union, unions, difference, (\\), intersection
  , filter, partition, split, splitMember, splitRoot
  , map, mapMonotonic, foldr, foldl, foldr', foldl', fold
  , findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax, minView, maxView
  , elems, toList, toAscList, toDescList, showTree, showTreeWith
  ) where

import Control.DeepSeq (NFData (..))
import Data.Bits
import Data.Containers.Internal.Drawing
import Data.Containers.Internal.FromList
import Data.Containers.Internal.Span
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.Foldable as Foldable
import Data.IntSet.Internal.Tree
import Data.Maybe (fromMaybe)
import Data.Semigroup (Semigroup (..), stimesIdempotentMonoid)
import qualified GHC.IsList as Exts
import Prelude hiding (filter, foldl, foldr, map, null)

infixl 9 \\

instance Ord IntSet where
  compare s t = compare (toAscList s) (toAscList t)

instance Show IntSet where
  showsPrec precedence = showsFromList precedence . toAscList

instance Read IntSet where
  readsPrec = readsFromList fromList

instance Semigroup IntSet where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Monoid IntSet where
  mempty = Nil
  mconcat = unions

instance NFData IntSet where
  rnf t = t `seq` ()

union, difference, (\\), intersection :: IntSet -> IntSet -> IntSet
union s@(Bin p l r) t@(Bin q l' r') = case overlap p q of
  Same -> Bin p (union l l') (union r r')
  SecondInLower -> Bin p (union l t) r
  SecondInUpper -> Bin p l (union r t)
  FirstInLower -> Bin q (union s l') r'
  FirstInUpper -> Bin q l' (union s r')
  Apart -> link p s q t
union (Tip base bitmap) t = insertBitmap base bitmap t
union s (Tip base bitmap) = insertBitmap base bitmap s
union Nil t = t
union s Nil = s
difference s@(Bin p l r) t@(Bin q l' r') = case overlap p q of
  Same -> branch p (difference l l') (difference r r')
  SecondInLower -> branch p (difference l t) r
  SecondInUpper -> branch p l (difference r t)
  FirstInLower -> difference s l'
  FirstInUpper -> difference s r'
  Apart -> s
difference (Tip base bitmap) t = leaf base (bitmap .&. complement (bitmapAt base t))
difference s (Tip base bitmap) = deleteBitmap base bitmap s
difference s _ = s
(\\) = difference
intersection s@(Bin p l r) t@(Bin q l' r') = case overlap p q of
  Same -> branch p (intersection l l') (intersection r r')
  SecondInLower -> intersection l t
  SecondInUpper -> intersection r t
  FirstInLower -> intersection s l'
  FirstInUpper -> intersection s r'
  Apart -> Nil
intersection (Tip base bitmap) t = leaf base (bitmap .&. bitmapAt base t)
intersection s (Tip base bitmap) = leaf base (bitmap .&. bitmapAt base s)
intersection _ _ = Nil

unions :: Foldable f => f IntSet -> IntSet
unions = Foldable.foldl' union Nil

isSubsetOf, isProperSubsetOf, disjoint :: IntSet -> IntSet -> Bool
isSubsetOf s t = null (difference s t)
isProperSubsetOf s t = isSubsetOf s t && s /= t
disjoint s t = null (intersection s t)

fromAscList, fromDistinctAscList :: [Key] -> IntSet
fromAscList = fromList
fromDistinctAscList = fromList

alterF :: Functor f => (Bool -> f Bool) -> Key -> IntSet -> f IntSet
alterF f key t = fmap (\wanted -> if wanted then insert key t else delete key t) (f (member key t))

lookupLT, lookupGT, lookupLE, lookupGE :: Key -> IntSet -> Maybe Key
lookupLT key = lookupMax . fst . split key
lookupGT key = lookupMin . snd . split key
lookupLE key t = if member key t then Just key else lookupLT key t
lookupGE key t = if member key t then Just key else lookupGT key t

partition :: (Key -> Bool) -> IntSet -> (IntSet, IntSet)
partition p t = let !yes = filter p t; !no = difference t yes in (yes, no)

splitMember :: Key -> IntSet -> (IntSet, Bool, IntSet)
splitMember key t = case split key t of (below, above) -> (below, member key t, above)

splitRoot :: IntSet -> [IntSet]
splitRoot Nil = []
splitRoot (Bin _ l r) = [l, r]
splitRoot t = [t]

map, mapMonotonic :: (Key -> Key) -> IntSet -> IntSet
map f = foldl' (\t key -> insert (f key) t) Nil
mapMonotonic = map

fold :: (Key -> b -> b) -> b -> IntSet -> b
fold = foldr

findMin, findMax :: IntSet -> Key
findMin = fromMaybe (error "findMin: empty set has no minimal element") . lookupMin
findMax = fromMaybe (error "findMax: empty set has no maximal element") . lookupMax

minView, maxView :: IntSet -> Maybe (Key, IntSet)
minView t = fmap (\key -> (key, delete key t)) (lookupMin t)
maxView t = fmap (\key -> (key, delete key t)) (lookupMax t)

deleteMin, deleteMax :: IntSet -> IntSet
deleteMin = maybe Nil snd . minView
deleteMax = maybe Nil snd . maxView

deleteFindMin, deleteFindMax :: IntSet -> (Key, IntSet)
deleteFindMin = fromMaybe (error "deleteFindMin: empty set has no minimal element") . minView
deleteFindMax = fromMaybe (error "deleteFindMax: empty set has no maximal element") . maxView

elems, toList, toDescList :: IntSet -> [Key]
elems = toAscList
toList = toAscList
toDescList = foldl (flip (:)) []

instance Exts.IsList IntSet where
  type Item IntSet = Int
  fromList = fromList
  toList = toList

instance Data IntSet where
  gfoldl apply start whole = start fromList `apply` toList whole
  gunfold field start _ = field (start fromList)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.IntSet.Internal.IntSet" "fromList"

showTree :: IntSet -> String
showTree = showTreeWith True False

showTreeWith :: Bool -> Bool -> IntSet -> String
showTreeWith hangs isWide = draw hangs isWide . shape
  where
    shape (Bin _ left right) = Node "*" (shape left) (shape right)
    shape keys@(Tip base _) = Leaf (" " ++ show base ++ " + " ++ show (toList keys `offsetsFrom` base))
    shape Nil = Empty
    offsetsFrom keys base = [key - base | key <- keys]
