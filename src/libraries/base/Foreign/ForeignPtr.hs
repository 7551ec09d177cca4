-- | Pointers to memory that is freed once nothing refers to them.
module Foreign.ForeignPtr
  ( ForeignPtr, FinalizerPtr, FinalizerEnvPtr, newForeignPtr, newForeignPtr_, newForeignPtrEnv, addForeignPtrFinalizer
  , addForeignPtrFinalizerEnv, withForeignPtr, touchForeignPtr, finalizeForeignPtr, castForeignPtr, plusForeignPtr
  , mallocForeignPtr, mallocForeignPtrBytes, mallocForeignPtrArray, mallocForeignPtrArray0
  ) where

import Foreign.Storable
import GHC.ForeignPtr
import GHC.Ptr

newForeignPtr :: FinalizerPtr a -> Ptr a -> IO (ForeignPtr a)
newForeignPtr finalizer pointer = newForeignPtr_ pointer >>= \made -> made <$ addForeignPtrFinalizer finalizer made

newForeignPtrEnv :: FinalizerEnvPtr env a -> Ptr env -> Ptr a -> IO (ForeignPtr a)
newForeignPtrEnv finalizer environment pointer =
  newForeignPtr_ pointer >>= \made -> made <$ addForeignPtrFinalizerEnv finalizer environment made

mallocForeignPtrArray, mallocForeignPtrArray0 :: forall a. Storable a => Int -> IO (ForeignPtr a)
mallocForeignPtrArray count = mallocForeignPtrBytes (count * sizeOf (undefined :: a))
mallocForeignPtrArray0 count = mallocForeignPtrArray (count + 1)
