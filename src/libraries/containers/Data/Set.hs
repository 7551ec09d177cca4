{-# LANGUAGE TypeFamilies, NoMonoLocalBinds #-}
-- | Finite sets of ordered elements. The operations on two sets are here; they split one tree
-- at the root of the other, which takes O(m log (n/m + 1)) for sizes m <= n.
module Data.Set
  ( Set, empty, singleton, powerSet
  , fromList, fromAscList, fromDescList, fromDistinctAscList, fromDistinctDescList
  , insert, delete, alterF
  , member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size
  , isSubsetOf, isProperSubsetOf, disjoint
  , union, unions, difference, (\\), intersection, cartesianProduct, disjointUnion
  , filter, takeWhileAntitone, dropWhileAntitone, spanAntitone
  , partition, split, splitMember, splitRoot
  , lookupIndex, findIndex, elemAt, deleteAt, take, drop, splitAt
  , map, mapMonotonic, foldr, foldl, foldr', foldl', fold
  , lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax
  , deleteFindMin, deleteFindMax, minView, maxView
  , elems, toList, toAscList, toDescList, valid
  , showTree, showTreeWith
  ) where

import Data.Containers.Internal.Drawing
import Data.Containers.Internal.FromList
import Data.Containers.Internal.Weight
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.Foldable as Foldable
import Data.Functor.Classes
import Data.Semigroup (Semigroup (..), stimesIdempotentMonoid)
import Data.Set.Internal.Search
import Data.Set.Internal.Tree
import qualified GHC.IsList as Exts
import Prelude hiding (drop, filter, foldl, foldr, map, null, splitAt, take)

infixl 9 \\

instance Ord a => Semigroup (Set a) where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Ord a => Monoid (Set a) where
  mempty = Tip
  mconcat = unions

instance (Read a, Ord a) => Read (Set a) where
  readsPrec = readsFromList fromList

-- | Of two equal elements, the one from the first set is kept; so too in 'intersection'.
union :: Ord a => Set a -> Set a -> Set a
union s Tip = s
union Tip t = t
union (Bin 1 x _ _) t = insert x t
union s (Bin 1 y _ _) = if member y s then s else insert y s
union (Bin _ x l r) t = case splitAround x t of
  Split below _ above -> link x (union l below) (union r above)

unions :: (Foldable f, Ord a) => f (Set a) -> Set a
unions = Foldable.foldl' union Tip

difference, (\\) :: Ord a => Set a -> Set a -> Set a
difference Tip _ = Tip
difference s Tip = s
difference s (Bin _ y l r) = case splitAround y s of
  Split below _ above -> append (difference below l) (difference above r)
(\\) = difference

intersection :: Ord a => Set a -> Set a -> Set a
intersection Tip _ = Tip
intersection _ Tip = Tip
intersection (Bin _ x l r) t = case splitAround x t of
  Split below True above -> link x (intersection l below) (intersection r above)
  Split below False above -> append (intersection l below) (intersection r above)

isSubsetOf, isProperSubsetOf, disjoint :: Ord a => Set a -> Set a -> Bool
isSubsetOf Tip _ = True
isSubsetOf (Bin 1 x _ _) t = member x t
isSubsetOf (Bin n x l r) t = n <= size t && case splitAround x t of
  Split below found above -> found && isSubsetOf l below && isSubsetOf r above
isProperSubsetOf s t = size s < size t && isSubsetOf s t
disjoint Tip _ = True
disjoint _ Tip = True
disjoint (Bin 1 x _ _) t = notMember x t
disjoint (Bin _ x l r) t = case splitAround x t of
  Split below found above -> not found && disjoint l below && disjoint r above

cartesianProduct :: Set a -> Set b -> Set (a, b)
cartesianProduct s t = fromDistinctAscList [(x, y) | x <- toAscList s, y <- toAscList t]

disjointUnion :: Set a -> Set b -> Set (Either a b)
disjointUnion s t = append (mapMonotonic Left s) (mapMonotonic Right t)

-- | The subsets that start with the least element sort before all other non-empty ones.
powerSet :: Set a -> Set (Set a)
powerSet = withEmpty . foldr' extend Tip
  where
    withEmpty = link Tip Tip
    extend x subsets = append (mapMonotonic (link x Tip) (withEmpty subsets)) subsets

-- | Whether the tree is ordered and balanced, which misuse of the unchecked functions can spoil.
valid :: Ord a => Set a -> Bool
valid t = and (zipWith (<) (toAscList t) (tail (toAscList t))) && balanced t
  where
    balanced Tip = True
    balanced (Bin n _ l r) =
      n == size l + size r + 1
        && not (size l `outweighs` size r || size r `outweighs` size l)
        && balanced l
        && balanced r

instance Eq1 Set where liftEq same a b = liftEq same (toList a) (toList b)
instance Ord1 Set where liftCompare order a b = liftCompare order (toList a) (toList b)
instance Show1 Set where liftShowsPrec _ many precedence = showsUnaryWith (const many) "fromList" precedence . toList

instance Ord a => Exts.IsList (Set a) where
  type Item (Set a) = a
  fromList = fromList
  toList = toList

instance (Data a, Ord a) => Data (Set a) where
  gfoldl apply start whole = start fromList `apply` toList whole
  gunfold field start _ = field (start fromList)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.Set.Internal.Set" "fromList"

showTree :: Show a => Set a -> String
showTree = showTreeWith True False

showTreeWith :: Show a => Bool -> Bool -> Set a -> String
showTreeWith hangs isWide = draw hangs isWide . shape
  where
    shape Tip = Empty
    shape (Bin _ x Tip Tip) = Leaf (show x)
    shape (Bin _ x left right) = Node (show x) (shape left) (shape right)
