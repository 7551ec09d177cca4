-- | Arrays behind a foreign pointer.
module Data.Array.Internal.Storable
  (StorableArray (..), withStorableArray, touchStorableArray, unsafeForeignPtrToStorableArray) where

import Data.Array.Internal.Mutable
import Foreign hiding (newArray)
import GHC.Arr (Ix, safeRangeSize)

-- | The bounds, the number of elements, and the elements.
data StorableArray i e = StorableArray !i !i !Int !(ForeignPtr e)

instance Storable e => MArray StorableArray e IO where
  getBounds (StorableArray l u _ _) = return (l, u)
  getNumElements (StorableArray _ _ count _) = return count
  unsafeRead a i = withStorableArray a (`peekElemOff` i)
  unsafeWrite a i x = withStorableArray a (\start -> pokeElemOff start i x)
  unsafeNewArray_ limits = mallocForeignPtrArray (safeRangeSize limits) >>= (`unsafeForeignPtrToStorableArray` limits)
  newArray_ = unsafeNewArray_

withStorableArray :: StorableArray i e -> (Ptr e -> IO a) -> IO a
withStorableArray (StorableArray _ _ _ memory) = withForeignPtr memory
{-# INLINE withStorableArray #-}

touchStorableArray :: StorableArray i e -> IO ()
touchStorableArray (StorableArray _ _ _ memory) = touchForeignPtr memory

unsafeForeignPtrToStorableArray :: Ix i => ForeignPtr e -> (i, i) -> IO (StorableArray i e)
unsafeForeignPtrToStorableArray memory limits@(l, u) = return $! StorableArray l u (safeRangeSize limits) memory
