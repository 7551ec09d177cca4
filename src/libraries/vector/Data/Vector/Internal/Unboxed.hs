{-# LANGUAGE CPP, MagicHash, TypeFamilies, NoMonoLocalBinds, UnboxedTuples #-}
-- | Slices of arrays of bytes, with the operations of "Data.Vector.Internal.Boxed".
module Data.Vector.Internal.Unboxed where

import Data.Kind (Type)
import qualified Data.Vector.Internal.Classes as Generic
import GHC.Base
import GHC.ST (ST (..))
import GHC.Unbox

-- | An array, and an offset and a length that count items.
data Vector (a :: Type) = Vector ByteArray# !Int !Int
data MVector s (a :: Type) = MVector (MutableByteArray# s) !Int !Int

type Item a = Unbox a

bytesOf :: forall v a. Unbox a => v a -> Int -> Int
bytesOf _ count = count * unboxedSize (undefined :: a)
{-# INLINE bytesOf #-}

allocate :: forall s a. Unbox a => Int -> ST s (MVector s a)
allocate size = case size * unboxedSize (undefined :: a) of
  I# bytes -> ST (\s -> case newByteArray# bytes s of (# s', array #) -> (# s', MVector array 0 size #))

withItem :: Unbox a => Vector a -> Int -> (a -> r) -> r
withItem v@(Vector array start _) i use = use $! indexUnboxed array (bytesOf v (start + i))
{-# INLINE withItem #-}

stored :: a -> r -> r
stored = seq
{-# INLINE stored #-}

readItem :: Unbox a => MVector s a -> Int -> ST s a
readItem v@(MVector array start _) i = readUnboxed array (bytesOf v (start + i))
{-# INLINE readItem #-}

writeItem :: Unbox a => MVector s a -> Int -> a -> ST s ()
writeItem v@(MVector array start _) i x = writeUnboxed array (bytesOf v (start + i)) x
{-# INLINE writeItem #-}

moveItems :: Unbox a => MVector s a -> MVector s a -> ST s ()
moveItems v@(MVector target at _) (MVector source start size) = case (bytesOf v start, bytesOf v at, bytesOf v size) of
  (I# from, I# to, I# count) ->
    ST (\s -> case copyMutableByteArray# source from target to count s of s' -> (# s', () #))

copyItems :: Unbox a => MVector s a -> Vector a -> ST s ()
copyItems target source = thawInPlace source >>= moveItems target

freezeInPlace :: MVector s a -> ST s (Vector a)
freezeInPlace (MVector array start size) =
  ST (\s -> case unsafeFreezeByteArray# array s of (# s', frozen #) -> (# s', Vector frozen start size #))

thawInPlace :: Vector a -> ST s (MVector s a)
thawInPlace (Vector array start size) =
  ST (\s -> case unsafeThawByteArray# array s of (# s', thawed #) -> (# s', MVector thawed start size #))

#define CONTEXT Unbox a =>
#include "../Storage.inc"
