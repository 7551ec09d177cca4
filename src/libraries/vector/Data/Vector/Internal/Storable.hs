{-# LANGUAGE CPP, MagicHash, ScopedTypeVariables, TypeFamilies, NoMonoLocalBinds, UnboxedTuples #-}
-- | Slices of memory that C can address, with the operations of "Data.Vector.Internal.Boxed".
module Data.Vector.Internal.Storable where

import Control.Monad.ST.Unsafe (unsafeIOToST)
import qualified Data.Vector.Internal.Classes as Generic
import Foreign
import GHC.Base (realWorld#, unIO)
import GHC.ForeignPtr (unsafeWithForeignPtr)
import GHC.ST (ST)

-- | The memory, and an offset and a length that count items.
data Vector a = Vector !(ForeignPtr a) !Int !Int
data MVector s a = MVector !(ForeignPtr a) !Int !Int

type Item a = Storable a

withStart :: Storable a => ForeignPtr a -> Int -> (Ptr a -> IO r) -> IO r
withStart memory start use = withForeignPtr memory (\base -> use (base `advancePtr` start))
{-# INLINE withStart #-}

-- | The same, and faster, for an action that returns.
atItem :: Storable a => ForeignPtr a -> Int -> (Ptr a -> IO r) -> IO r
atItem memory i use = unsafeWithForeignPtr memory (\base -> use (base `advancePtr` i))
{-# INLINE atItem #-}

allocate :: forall s a. Storable a => Int -> ST s (MVector s a)
allocate size = unsafeIOToST $ do
  memory <- mallocForeignPtrArray size
  withForeignPtr memory (\start -> fillBytes start 0 (size * sizeOf (undefined :: a)))
  return (MVector memory 0 size)

withItem :: Storable a => Vector a -> Int -> (a -> r) -> r
withItem (Vector memory start _) i use =
  case unIO (atItem memory (start + i) peek) realWorld# of (# _, !x #) -> use x
{-# INLINE withItem #-}

stored :: a -> r -> r
stored = seq
{-# INLINE stored #-}

readItem :: Storable a => MVector s a -> Int -> ST s a
readItem (MVector memory start _) i = unsafeIOToST (atItem memory (start + i) peek)
{-# INLINE readItem #-}

writeItem :: Storable a => MVector s a -> Int -> a -> ST s ()
writeItem (MVector memory start _) i x = unsafeIOToST (atItem memory (start + i) (`poke` x))
{-# INLINE writeItem #-}

moveItems :: Storable a => MVector s a -> MVector s a -> ST s ()
moveItems (MVector target to _) (MVector source from count) =
  unsafeIOToST (withStart target to (\there -> withStart source from (\here -> moveArray there here count)))

copyItems :: Storable a => MVector s a -> Vector a -> ST s ()
copyItems target source = thawInPlace source >>= moveItems target

-- | The result comes out of an effect, so that no read of it can be moved before a write.
freezeInPlace :: MVector s a -> ST s (Vector a)
freezeInPlace (MVector memory start size) = unsafeIOToST (Vector memory start size <$ touchForeignPtr memory)
{-# NOINLINE freezeInPlace #-}

thawInPlace :: Vector a -> ST s (MVector s a)
thawInPlace (Vector memory start size) = return (MVector memory start size)

#define CONTEXT Storable a =>
#include "../Storage.inc"
