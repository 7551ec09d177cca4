{-# LANGUAGE CPP, UndecidableInstances #-}
-- | The instances that make unboxed arrays usable through IArray and MArray.
module Data.Array.Internal.Unboxed (IOUArray (..), castIOUArray, runSTUArray) where

import Control.Monad.ST (RealWorld, ST, runST, stToIO)
import Data.Array.Internal.Element
import Data.Array.Internal.Immutable
import Data.Array.Internal.Mutable
import Data.Array.Internal.Packed
import Data.Int
import Data.Word
import GHC.Arr (Ix, readsArray, showsArray)
import GHC.Ptr (FunPtr, Ptr)
import GHC.Stable (StablePtr)

newtype IOUArray i e = IOUArray (STUArray RealWorld i e)
  deriving Eq

instance (Ix i, Eq e, IArray UArray e) => Eq (UArray i e) where
  a == b
    | numElements a == 0 = numElements b == 0
    | otherwise = bounds a == bounds b && elems a == elems b

instance (Ix i, Ord e, IArray UArray e) => Ord (UArray i e) where
  compare a b = compare (assocs a) (assocs b)

instance (Ix i, Show i, Show e, IArray UArray e) => Show (UArray i e) where
  showsPrec precedence a = showsArray precedence (bounds a) (assocs a)

instance (Ix i, Read i, Read e, IArray UArray e) => Read (UArray i e) where
  readsPrec = readsArray array

inIO :: ST RealWorld (STUArray RealWorld i e) -> IO (IOUArray i e)
inIO make = fmap IOUArray (stToIO make)

castIOUArray :: IOUArray i a -> IO (IOUArray i b)
castIOUArray (IOUArray a) = inIO (castSTUArray a)

runSTUArray :: (forall s. ST s (STUArray s i e)) -> UArray i e
runSTUArray make = runST (make >>= unsafeFreezeSTUArray)

-- | Combines each entry with the element at its offset in a fresh array.
updating ::
  Element e => (e -> x -> e) -> (forall s. ST s (STUArray s i e)) -> [(Int, x)] -> UArray i e
updating f start entries = runSTUArray (start >>= \a -> go a entries)
  where
    go a [] = return a
    go a ((i, x) : rest) = readPacked a i >>= \old -> writePacked a i (f old x) >> go a rest

packedStorage :: Storage i e -> Maybe (UArray i e)
packedStorage (Packed a) = Just a
packedStorage _ = Nothing

freezePacked :: Sharing -> STUArray s i e -> ST s (Storage i e)
freezePacked Copy a = Packed <$> freezeSTUArray a
freezePacked Share a = Packed <$> unsafeFreezeSTUArray a

thawPacked :: Sharing -> Storage i e -> Maybe (ST s (STUArray s i e))
thawPacked Copy = fmap thawSTUArray . packedStorage
thawPacked Share = fmap unsafeThawSTUArray . packedStorage

#define ELEMENT Bool
#include "Instances.inc"
#define ELEMENT Char
#include "Instances.inc"
#define ELEMENT Int
#include "Instances.inc"
#define ELEMENT Word
#include "Instances.inc"
#define ELEMENT Double
#include "Instances.inc"
#define ELEMENT Float
#include "Instances.inc"
#define ELEMENT Int8
#include "Instances.inc"
#define ELEMENT Int16
#include "Instances.inc"
#define ELEMENT Int32
#include "Instances.inc"
#define ELEMENT Int64
#include "Instances.inc"
#define ELEMENT Word8
#include "Instances.inc"
#define ELEMENT Word16
#include "Instances.inc"
#define ELEMENT Word32
#include "Instances.inc"
#define ELEMENT Word64
#include "Instances.inc"
#define ELEMENT (Ptr p)
#include "Instances.inc"
#define ELEMENT (FunPtr p)
#include "Instances.inc"
#define ELEMENT (StablePtr p)
#include "Instances.inc"
