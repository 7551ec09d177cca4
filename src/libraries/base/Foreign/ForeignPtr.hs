-- | Pointers to blocks that the collector frees.
module Foreign.ForeignPtr
  ( ForeignPtr, FinalizerPtr, newForeignPtr, newForeignPtr_, withForeignPtr, touchForeignPtr, finalizeForeignPtr
  , castForeignPtr, plusForeignPtr, mallocForeignPtr, mallocForeignPtrBytes, mallocForeignPtrArray
  ) where

import Foreign.Storable
import GHC.ForeignPtr
import GHC.Ptr
import GHC.Ptr.Blocks

-- | The block leaves the table at once, and so lives as long as something points at it.
newForeignPtr :: FinalizerPtr a -> Ptr a -> IO (ForeignPtr a)
newForeignPtr FinalizerFree pointer@(Ptr bytes _) = ForeignPtr (pointInto bytes 0) <$ release pointer

newForeignPtr_ :: Ptr a -> IO (ForeignPtr a)
newForeignPtr_ = return . ForeignPtr

withForeignPtr :: ForeignPtr a -> (Ptr a -> IO b) -> IO b
withForeignPtr (ForeignPtr pointer) use = use pointer
{-# INLINE withForeignPtr #-}

-- | Any pointer keeps its block alive, so these have nothing to do.
touchForeignPtr, finalizeForeignPtr :: ForeignPtr a -> IO ()
touchForeignPtr _ = return ()
finalizeForeignPtr _ = return ()

castForeignPtr :: ForeignPtr a -> ForeignPtr b
castForeignPtr (ForeignPtr pointer) = ForeignPtr (castPtr pointer)

plusForeignPtr :: ForeignPtr a -> Int -> ForeignPtr b
plusForeignPtr (ForeignPtr pointer) distance = ForeignPtr (pointer `plusPtr` distance)

mallocForeignPtr :: Storable a => IO (ForeignPtr a)
mallocForeignPtr = mallocForeignPtrArray 1

mallocForeignPtrBytes :: Int -> IO (ForeignPtr a)
mallocForeignPtrBytes size = (\bytes -> ForeignPtr (pointInto bytes 0)) <$> newBlock size

mallocForeignPtrArray :: forall a. Storable a => Int -> IO (ForeignPtr a)
mallocForeignPtrArray count = mallocForeignPtrBytes (count * sizeOf (undefined :: a))
