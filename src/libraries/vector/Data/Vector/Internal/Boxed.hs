{-# LANGUAGE CPP, MagicHash, TypeFamilies, NoMonoLocalBinds, UnboxedTuples #-}
-- | Slices of arrays of lazy values. No index is checked.
module Data.Vector.Internal.Boxed where

import Data.Kind (Constraint, Type)
import qualified Data.Vector.Internal.Classes as Generic
import Data.Vector.Internal.Monad
import GHC.Base
import GHC.ST (ST (..))

-- | An array, an offset and a length.
data Vector a = Vector (Array# a) !Int !Int
data MVector s a = MVector (MutableArray# s a) !Int !Int

type Item (a :: Type) = (() :: Constraint)

allocate :: Int -> ST s (MVector s a)
allocate size@(I# count) = ST $ \s -> case newArray# count unset s of (# s', array #) -> (# s', MVector array 0 size #)

unset :: a
unset = vectorError "uninitialised element"
{-# NOINLINE unset #-}

-- | The item is fetched but not evaluated, so that what is made of it does not keep the vector alive.
withItem :: Vector a -> Int -> (a -> r) -> r
withItem (Vector array (I# start) _) (I# i) use = case indexArray# array (start +# i) of (# x #) -> use x
{-# INLINE withItem #-}

-- | Evaluates an item as far as storing it would.
stored :: a -> r -> r
stored _ result = result
{-# INLINE stored #-}

readItem :: MVector s a -> Int -> ST s a
readItem (MVector array (I# start) _) (I# i) = ST (\s -> readArray# array (start +# i) s)
{-# INLINE readItem #-}

writeItem :: MVector s a -> Int -> a -> ST s ()
writeItem (MVector array (I# start) _) (I# i) x =
  ST (\s -> case writeArray# array (start +# i) x s of s' -> (# s', () #))
{-# INLINE writeItem #-}

-- | All of the second to the start of the first.
moveItems :: MVector s a -> MVector s a -> ST s ()
moveItems (MVector target (I# to) _) (MVector source (I# from) (I# count)) =
  ST (\s -> case copyMutableArray# source from target to count s of s' -> (# s', () #))

copyItems :: MVector s a -> Vector a -> ST s ()
copyItems (MVector target (I# to) _) (Vector source (I# from) (I# count)) =
  ST (\s -> case copyArray# source from target to count s of s' -> (# s', () #))

freezeInPlace :: MVector s a -> ST s (Vector a)
freezeInPlace (MVector array start size) =
  ST (\s -> case unsafeFreezeArray# array s of (# s', frozen #) -> (# s', Vector frozen start size #))

thawInPlace :: Vector a -> ST s (MVector s a)
thawInPlace (Vector array start size) =
  ST (\s -> case unsafeThawArray# array s of (# s', thawed #) -> (# s', MVector thawed start size #))

#define CONTEXT
#include "../Storage.inc"
