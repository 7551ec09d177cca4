-- | The class of immutable arrays, and what can be done with any of them.
module Data.Array.Internal.Immutable
  ( IArray (..), Storage (..)
  , array, listArray, accumArray, (!), indices, elems, assocs, (//), accum, amap, ixmap
  ) where

import Data.Array.Internal.Packed (UArray)
import GHC.Arr (Array, Ix (..), safeIndex, safeRangeSize)
import qualified GHC.Arr as Boxed

infixl 9 !, //

-- | What an array is made of. Freezing and thawing pass through this, so that arrays of the same
-- make are converted by one copy of memory, or none, instead of element by element.
data Storage i e = Boxed !(Array i e) | Packed !(UArray i e) | Unknown

class IArray a e where
  bounds :: Ix i => a i e -> (i, i)
  numElements :: Ix i => a i e -> Int
  unsafeAt :: Ix i => a i e -> Int -> e
  unsafeArray :: Ix i => (i, i) -> [(Int, e)] -> a i e

  fromElements :: Ix i => (i, i) -> [e] -> a i e
  fromElements limits = unsafeArray limits . zip [0 .. safeRangeSize limits - 1]

  unsafeReplace :: Ix i => a i e -> [(Int, e)] -> a i e
  unsafeReplace = unsafeAccum (\_ new -> new)

  unsafeAccum :: Ix i => (e -> x -> e) -> a i e -> [(Int, x)] -> a i e
  unsafeAccum f a = convert . Boxed.unsafeAccum f (Boxed.listArray (bounds a) (elems a))

  unsafeAccumArray :: Ix i => (e -> x -> e) -> e -> (i, i) -> [(Int, x)] -> a i e
  unsafeAccumArray f start limits = convert . Boxed.unsafeAccumArray f start limits

  storageOf :: a i e -> Storage i e
  storageOf _ = Unknown

  fromStorage :: Storage i e -> Maybe (a i e)
  fromStorage _ = Nothing

convert :: (IArray a e, Ix i) => Array i e -> a i e
convert a = fromElements (Boxed.bounds a) (Boxed.elems a)

instance IArray Array e where
  bounds = Boxed.bounds
  numElements = Boxed.numElements
  unsafeAt = Boxed.unsafeAt
  unsafeArray = Boxed.unsafeArray
  fromElements = Boxed.listArray
  unsafeReplace = Boxed.unsafeReplace
  unsafeAccum = Boxed.unsafeAccum
  unsafeAccumArray = Boxed.unsafeAccumArray
  storageOf = Boxed
  fromStorage (Boxed a) = Just a
  fromStorage _ = Nothing

withOffsets :: Ix i => (i, i) -> [(i, x)] -> [(Int, x)]
withOffsets limits = go
  where
    !count = safeRangeSize limits
    go [] = []
    go ((i, x) : rest) = let !offset = safeIndex limits count i in (offset, x) : go rest

array :: (IArray a e, Ix i) => (i, i) -> [(i, e)] -> a i e
array limits entries = unsafeArray limits (withOffsets limits entries)

listArray :: (IArray a e, Ix i) => (i, i) -> [e] -> a i e
listArray = fromElements

accumArray :: (IArray a e, Ix i) => (e -> x -> e) -> e -> (i, i) -> [(i, x)] -> a i e
accumArray f start limits entries = unsafeAccumArray f start limits (withOffsets limits entries)

(!) :: (IArray a e, Ix i) => a i e -> i -> e
a ! i = unsafeAt a $! safeIndex (bounds a) (numElements a) i
{-# INLINE (!) #-}

indices :: (IArray a e, Ix i) => a i e -> [i]
indices a = range (bounds a)

elems :: (IArray a e, Ix i) => a i e -> [e]
elems a = case storageOf a of
  Boxed boxed -> Boxed.elems boxed
  Packed _ -> evaluatedFrom 0
  Unknown -> map (unsafeAt a) [0 .. count - 1]
  where
    !count = numElements a
    evaluatedFrom i = if i == count then [] else let !x = unsafeAt a i in x : evaluatedFrom (i + 1)

assocs :: (IArray a e, Ix i) => a i e -> [(i, e)]
assocs a = zip (indices a) (elems a)

(//) :: (IArray a e, Ix i) => a i e -> [(i, e)] -> a i e
a // entries = unsafeReplace a (withOffsets (bounds a) entries)

accum :: (IArray a e, Ix i) => (e -> x -> e) -> a i e -> [(i, x)] -> a i e
accum f a entries = unsafeAccum f a (withOffsets (bounds a) entries)

amap :: (IArray a x, IArray a e, Ix i) => (x -> e) -> a i x -> a i e
amap f a = fromElements (bounds a) (map f (elems a))

ixmap :: (IArray a e, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> a i e
ixmap limits f a = fromElements limits [a ! f i | i <- range limits]
