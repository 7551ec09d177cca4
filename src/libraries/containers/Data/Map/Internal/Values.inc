-- The body of both Data.Map.Lazy and Data.Map.Strict: the functions that store new values.
--
-- Note [Lazy and strict maps]
-- The lazy and the strict interface to a map differ only in whether a value is evaluated before
-- it is stored. Both include the same text, and each defines @storing :: a -> b -> b@, which is
-- applied to every value on its way in: 'seq' in the strict one, and a function that ignores
-- its first argument in the lazy one. It is inlined, so neither pays for the other.
  ( module Data.Map.Internal.Common
  , singleton, fromSet, fromList, fromListWith, fromListWithKey
  , fromAscList, fromAscListWith, fromAscListWithKey, fromDistinctAscList
  , fromDescList, fromDescListWith, fromDescListWithKey, fromDistinctDescList
  , insert, insertWith, insertWithKey, insertLookupWithKey
  , adjust, adjustWithKey, update, updateWithKey, updateLookupWithKey, alter, alterF
  , updateAt, updateMin, updateMax, updateMinWithKey, updateMaxWithKey
  , unionWith, unionWithKey, unionsWith, differenceWith, differenceWithKey
  , intersectionWith, intersectionWithKey, mergeWithKey
  , map, mapWithKey, traverseWithKey, traverseMaybeWithKey
  , mapAccum, mapAccumWithKey, mapAccumRWithKey, mapKeysWith
  , mapMaybe, mapMaybeWithKey, mapEither, mapEitherWithKey
  ) where

import Control.Applicative (liftA3)
import Data.Containers.Internal.Runs
import qualified Data.Foldable as Foldable
import Data.Map.Internal.Common
import Data.Map.Internal.Tree
import qualified Data.Set.Internal.Tree as Set
import Prelude hiding (drop, filter, foldl, foldr, lookup, map, null, splitAt, take)

-- | A node with a new value.
store :: Int -> k -> a -> Map k a -> Map k a -> Map k a
store n k x l r = x `storing` Bin n k x l r
{-# INLINE store #-}

-- | A node of a tree whose shape is unchanged, with a new value or without its entry.
storeMaybe :: Int -> k -> Maybe a -> Map k a -> Map k a -> Map k a
storeMaybe n k (Just x) l r = store n k x l r
storeMaybe _ _ Nothing l r = glue l r

-- | A new value, if there is one, between trees of any sizes.
storeBetween :: k -> Maybe a -> Map k a -> Map k a -> Map k a
storeBetween k (Just x) !l !r = x `storing` link k x l r
storeBetween _ Nothing l r = append l r

singleton :: k -> a -> Map k a
singleton k x = store 1 k x Tip Tip

fromSet :: (k -> a) -> Set.Set k -> Map k a
fromSet _ Set.Tip = Tip
fromSet f (Set.Bin n k l r) = store n k (f k) (fromSet f l) (fromSet f r)

-- | Linear for as long as the keys ascend.
fromList :: Ord k => [(k, a)] -> Map k a
fromList = ascending []
  where
    ascending seen@((previous, _) : _) rest@((k, _) : _) | previous >= k = finish seen rest
    ascending seen (entry : rest) = ascending (entry : seen) rest
    ascending seen [] = finish seen []
    finish seen = Foldable.foldl' (\t (k, x) -> insert k x t) (fromDistinctDescList seen)

fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith f = Foldable.foldl' (\t (k, x) -> insertWith f k x t) Tip

fromListWithKey :: Ord k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromListWithKey f = Foldable.foldl' (\t (k, x) -> insertWithKey f k x t) Tip

fromAscList, fromDescList :: Eq k => [(k, a)] -> Map k a
fromAscList = fromAscListWith const
fromDescList = fromDescListWith const

fromAscListWith, fromDescListWith :: Eq k => (a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWith f = fromAscListWithKey (const f)
fromDescListWith f = fromDescListWithKey (const f)

fromAscListWithKey, fromDescListWithKey :: Eq k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWithKey f = fromDistinctAscList . combineRuns storing f
fromDescListWithKey f = fromDistinctDescList . combineRuns storing f

fromDistinctAscList, fromDistinctDescList :: [(k, a)] -> Map k a
fromDistinctAscList entries = fromSorted [entry | entry@(_, x) <- entries, x `storing` True]
fromDistinctDescList = fromDistinctAscList . reverse

insert :: Ord k => k -> a -> Map k a -> Map k a
insert !k x Tip = singleton k x
insert k x (Bin n ky y l r) = x `storing` case compare k ky of
  LT -> balanceLeft ky y (insert k x l) r
  GT -> balanceRight ky y l (insert k x r)
  EQ -> Bin n k x l r

insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith _ !k x Tip = singleton k x
insertWith f k x (Bin n ky y l r) = case compare k ky of
  LT -> balanceLeft ky y (insertWith f k x l) r
  GT -> balanceRight ky y l (insertWith f k x r)
  EQ -> store n k (f x y) l r

insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey f k = insertWith (f k) k

insertLookupWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> (Maybe a, Map k a)
insertLookupWithKey f k x t = let !old = lookup k t; !t' = insertWithKey f k x t in (old, t')

adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust _ !_ Tip = Tip
adjust f k (Bin n kx x l r) = case compare k kx of
  LT -> Bin n kx x (adjust f k l) r
  GT -> Bin n kx x l (adjust f k r)
  EQ -> store n kx (f x) l r

adjustWithKey :: Ord k => (k -> a -> a) -> k -> Map k a -> Map k a
adjustWithKey f = updateWithKey (\k x -> Just (f k x))

update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f = updateWithKey (\_ x -> f x)

updateWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> Map k a
updateWithKey _ !_ Tip = Tip
updateWithKey f k (Bin n kx x l r) = case compare k kx of
  LT -> balanceRight kx x (updateWithKey f k l) r
  GT -> balanceLeft kx x l (updateWithKey f k r)
  EQ -> storeMaybe n kx (f kx x) l r

-- | Gives the new value, or the old one if the entry is deleted.
updateLookupWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> (Maybe a, Map k a)
updateLookupWithKey f k t = case lookupGE k t of
  Just (kx, x) | kx == k ->
    let new = f kx x
        !t' = update (const new) k t
     in (maybe (Just x) Just new, t')
  _ -> (Nothing, t)

alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter f !k Tip = maybe Tip (singleton k) (f Nothing)
alter f k (Bin n kx x l r) = case compare k kx of
  LT -> balance kx x (alter f k l) r
  GT -> balance kx x l (alter f k r)
  EQ -> storeMaybe n kx (f (Just x)) l r

alterF :: (Ord k, Functor f) => (Maybe a -> f (Maybe a)) -> k -> Map k a -> f (Map k a)
alterF f k t = fmap (\new -> alter (const new) k t) (f (lookup k t))

updateAt :: (k -> a -> Maybe a) -> Int -> Map k a -> Map k a
updateAt _ !_ Tip = error "Map.updateAt: index out of range"
updateAt f i (Bin n k x l r) = case compare i (size l) of
  LT -> balanceRight k x (updateAt f i l) r
  GT -> balanceLeft k x l (updateAt f (i - size l - 1) r)
  EQ -> storeMaybe n k (f k x) l r

updateMin, updateMax :: (a -> Maybe a) -> Map k a -> Map k a
updateMin f = updateMinWithKey (const f)
updateMax f = updateMaxWithKey (const f)

updateMinWithKey, updateMaxWithKey :: (k -> a -> Maybe a) -> Map k a -> Map k a
updateMinWithKey f t = if null t then t else updateAt f 0 t
updateMaxWithKey f t = if null t then t else updateAt f (size t - 1) t

unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith f = unionWithKey (\_ x y -> f x y)

unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey _ s Tip = s
unionWithKey _ Tip t = t
unionWithKey f (Bin _ k x l r) t = case splitLookup k t of
  (below, found, above) ->
    let !l' = unionWithKey f l below
        !r' = unionWithKey f r above
     in case found of
          Nothing -> link k x l' r'
          Just y -> let z = f k x y in z `storing` link k z l' r'

unionsWith :: (Foldable f, Ord k) => (a -> a -> a) -> f (Map k a) -> Map k a
unionsWith f = Foldable.foldl' (unionWith f) Tip

differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f = differenceWithKey (const f)

differenceWithKey :: Ord k => (k -> a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWithKey f = mergeWithKey f id (const Tip)

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f = intersectionWithKey (const f)

intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey f = mergeWithKey (\k x y -> Just (f k x y)) (const Tip) (const Tip)

mergeWithKey ::
  Ord k =>
  (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) ->
  Map k a -> Map k b -> Map k c
mergeWithKey f onlyFirst onlySecond = go
  where
    go Tip Tip = Tip
    go Tip t = onlySecond t
    go s Tip = onlyFirst s
    go (Bin _ k x l r) t = case splitLookup k t of
      (below, Just y, above) -> storeBetween k (f k x y) (go l below) (go r above)
      (below, Nothing, above) ->
        linkMaybe k (lookup k (onlyFirst (leaf k x))) (go l below) (go r above)

map :: (a -> b) -> Map k a -> Map k b
map _ Tip = Tip
map f (Bin n k x l r) = store n k (f x) (map f l) (map f r)

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey _ Tip = Tip
mapWithKey f (Bin n k x l r) = store n k (f k x) (mapWithKey f l) (mapWithKey f r)

traverseWithKey :: Applicative f => (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey f = go
  where
    go Tip = pure Tip
    go (Bin 1 k x _ _) = singleton k <$> f k x
    go (Bin n k x l r) = liftA3 (\l' y r' -> store n k y l' r') (go l) (f k x) (go r)

traverseMaybeWithKey :: Applicative f => (k -> a -> f (Maybe b)) -> Map k a -> f (Map k b)
traverseMaybeWithKey f = go
  where
    go Tip = pure Tip
    go (Bin _ k x l r) = liftA3 (\l' y r' -> storeBetween k y l' r') (go l) (f k x) (go r)

mapAccum :: (s -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccum f = mapAccumWithKey (\s _ x -> f s x)

mapAccumWithKey, mapAccumRWithKey :: (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumWithKey _ s Tip = (s, Tip)
mapAccumWithKey f s0 (Bin n k x l r) = y `storing` (s3, Bin n k y l' r')
  where
    (s1, l') = mapAccumWithKey f s0 l
    (s2, y) = f s1 k x
    (s3, r') = mapAccumWithKey f s2 r
mapAccumRWithKey _ s Tip = (s, Tip)
mapAccumRWithKey f s0 (Bin n k x l r) = y `storing` (s3, Bin n k y l' r')
  where
    (s1, r') = mapAccumRWithKey f s0 r
    (s2, y) = f s1 k x
    (s3, l') = mapAccumRWithKey f s2 l

mapKeysWith :: Ord j => (a -> a -> a) -> (k -> j) -> Map k a -> Map j a
mapKeysWith combine f = foldlWithKey' (\t k x -> insertWith combine (f k) x t) Tip

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f = mapMaybeWithKey (\_ x -> f x)

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey _ Tip = Tip
mapMaybeWithKey f (Bin _ k x l r) =
  storeBetween k (f k x) (mapMaybeWithKey f l) (mapMaybeWithKey f r)

mapEither :: (a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEither f = mapEitherWithKey (const f)

mapEitherWithKey :: (k -> a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEitherWithKey f t = (lefts, rights)
  where
    sorted = mapWithKey f t
    !lefts = mapMaybe (either Just (const Nothing)) sorted
    !rights = mapMaybe (either (const Nothing) Just) sorted
