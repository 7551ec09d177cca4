-- The body of both Data.IntMap.Lazy and Data.IntMap.Strict: the functions that store new values.
  ( module Data.IntMap.Internal.Common
  , singleton, fromSet, fromList, fromListWith, fromListWithKey
  , fromAscList, fromAscListWith, fromAscListWithKey, fromDistinctAscList
  , insert, insertWith, insertWithKey, insertLookupWithKey
  , adjust, adjustWithKey, update, updateWithKey, updateLookupWithKey, alter, alterF
  , updateMin, updateMax, updateMinWithKey, updateMaxWithKey
  , unionWith, unionWithKey, unionsWith, differenceWith, differenceWithKey
  , intersectionWith, intersectionWithKey, mergeWithKey
  , map, mapWithKey, traverseWithKey, traverseMaybeWithKey
  , mapAccum, mapAccumWithKey, mapAccumRWithKey, mapKeysWith
  , mapMaybe, mapMaybeWithKey, mapEither, mapEitherWithKey
  ) where

import Control.Applicative (liftA2)
import qualified Data.Foldable as Foldable
import Data.IntMap.Internal.Common
import Data.IntMap.Internal.Tree
import qualified Data.IntSet as IntSet
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

singleton :: Key -> a -> IntMap a
singleton k x = x `storing` Tip k x
{-# INLINE singleton #-}

leafMaybe :: Key -> Maybe a -> IntMap a
leafMaybe k (Just x) = singleton k x
leafMaybe _ Nothing = Nil

fromSet :: (Key -> a) -> IntSet.IntSet -> IntMap a
fromSet f = IntSet.foldl' (\t k -> insert k (f k) t) Nil

fromList, fromAscList, fromDistinctAscList :: [(Key, a)] -> IntMap a
fromList = Foldable.foldl' (\t (k, x) -> insert k x t) Nil
fromAscList = fromList
fromDistinctAscList = fromList

fromListWith, fromAscListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWith f = Foldable.foldl' (\t (k, x) -> insertWith f k x t) Nil
fromAscListWith = fromListWith

fromListWithKey, fromAscListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWithKey f = Foldable.foldl' (\t (k, x) -> insertWithKey f k x t) Nil
fromAscListWithKey = fromListWithKey

insert :: Key -> a -> IntMap a -> IntMap a
insert k x t = x `storing` put k x t

insertWith :: (a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWith f k x t = edit change k t
  where
    change (Tip _ old) = singleton k (f x old)
    change _ = singleton k x

insertWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWithKey f k = insertWith (f k) k

insertLookupWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> (Maybe a, IntMap a)
insertLookupWithKey f k x t = let !old = lookup k t; !t' = insertWithKey f k x t in (old, t')

adjust :: (a -> a) -> Key -> IntMap a -> IntMap a
adjust f k t = edit (map f) k t

adjustWithKey :: (Key -> a -> a) -> Key -> IntMap a -> IntMap a
adjustWithKey f k = adjust (f k) k

update :: (a -> Maybe a) -> Key -> IntMap a -> IntMap a
update f = alter (>>= f)

updateWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> IntMap a
updateWithKey f k = update (f k) k

-- | Gives the old value, unlike its namesake in Data.Map.
updateLookupWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> (Maybe a, IntMap a)
updateLookupWithKey f k t = let !old = lookup k t; !t' = updateWithKey f k t in (old, t')

alter :: (Maybe a -> Maybe a) -> Key -> IntMap a -> IntMap a
alter f k t = edit (\old -> leafMaybe k (f $! lookup k old)) k t

alterF :: Functor f => (Maybe a -> f (Maybe a)) -> Key -> IntMap a -> f (IntMap a)
alterF f k t = fmap (\new -> alter (const new) k t) (f (lookup k t))

updateMin, updateMax :: (a -> Maybe a) -> IntMap a -> IntMap a
updateMin f = updateMinWithKey (const f)
updateMax f = updateMaxWithKey (const f)

updateMinWithKey, updateMaxWithKey :: (Key -> a -> Maybe a) -> IntMap a -> IntMap a
updateMinWithKey f t = maybe t (\(k, _) -> updateWithKey f k t) (lookupMin t)
updateMaxWithKey f t = maybe t (\(k, _) -> updateWithKey f k t) (lookupMax t)

unionWith :: (a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWith f = merge (\k x y -> singleton k (f x y)) id id

unionWithKey :: (Key -> a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWithKey f = merge (\k x y -> singleton k (f k x y)) id id

unionsWith :: Foldable f => (a -> a -> a) -> f (IntMap a) -> IntMap a
unionsWith f = Foldable.foldl' (unionWith f) Nil

differenceWith :: (a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWith f = differenceWithKey (const f)

differenceWithKey :: (Key -> a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWithKey f = mergeWithKey f id (const Nil)

intersectionWith :: (a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWith f = intersectionWithKey (const f)

intersectionWithKey :: (Key -> a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWithKey f = merge (\k x y -> singleton k (f k x y)) (const Nil) (const Nil)

mergeWithKey ::
  (Key -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) ->
  IntMap a -> IntMap b -> IntMap c
mergeWithKey f = merge (\k x y -> leafMaybe k (f k x y))

map :: (a -> b) -> IntMap a -> IntMap b
map f (Bin middle l r) = Bin middle (map f l) (map f r)
map f (Tip k x) = singleton k (f x)
map _ Nil = Nil

mapWithKey :: (Key -> a -> b) -> IntMap a -> IntMap b
mapWithKey f (Bin middle l r) = Bin middle (mapWithKey f l) (mapWithKey f r)
mapWithKey f (Tip k x) = singleton k (f k x)
mapWithKey _ Nil = Nil

traverseWithKey :: Applicative f => (Key -> a -> f b) -> IntMap a -> f (IntMap b)
traverseWithKey f = traverseMaybeWithKey (\k x -> Just <$> f k x)

traverseMaybeWithKey :: Applicative f => (Key -> a -> f (Maybe b)) -> IntMap a -> f (IntMap b)
traverseMaybeWithKey f = go
  where
    go (Bin middle l r) = liftA2 (branch middle) (go l) (go r)
    go (Tip k x) = leafMaybe k <$> f k x
    go Nil = pure Nil

mapAccum :: (s -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccum f = mapAccumWithKey (\s _ x -> f s x)

mapAccumWithKey, mapAccumRWithKey :: (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumWithKey f s0 (Bin middle l r) = l' `storing` r' `storing` (s2, Bin middle l' r')
  where
    (s1, l') = mapAccumWithKey f s0 l
    (s2, r') = mapAccumWithKey f s1 r
mapAccumWithKey f s (Tip k x) = let (s', y) = f s k x in y `storing` (s', Tip k y)
mapAccumWithKey _ s Nil = (s, Nil)
mapAccumRWithKey f s0 (Bin middle l r) = r' `storing` l' `storing` (s2, Bin middle l' r')
  where
    (s1, r') = mapAccumRWithKey f s0 r
    (s2, l') = mapAccumRWithKey f s1 l
mapAccumRWithKey f s t = mapAccumWithKey f s t

mapKeysWith :: (a -> a -> a) -> (Key -> Key) -> IntMap a -> IntMap a
mapKeysWith combine f = foldlWithKey' (\t k x -> insertWith combine (f k) x t) Nil

mapMaybe :: (a -> Maybe b) -> IntMap a -> IntMap b
mapMaybe f = mapMaybeWithKey (\_ x -> f x)

mapMaybeWithKey :: (Key -> a -> Maybe b) -> IntMap a -> IntMap b
mapMaybeWithKey f (Bin middle l r) = branch middle (mapMaybeWithKey f l) (mapMaybeWithKey f r)
mapMaybeWithKey f (Tip k x) = leafMaybe k (f k x)
mapMaybeWithKey _ Nil = Nil

mapEither :: (a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEither f = mapEitherWithKey (const f)

mapEitherWithKey :: (Key -> a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEitherWithKey f t = (lefts, rights)
  where
    sorted = mapWithKey f t
    !lefts = mapMaybe (either Just (const Nothing)) sorted
    !rights = mapMaybe (either (const Nothing) Just) sorted
