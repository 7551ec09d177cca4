-- | Blocks of memory. They are on the heap, and start as zeros. See Note [Pointers].
module Foreign.Marshal.Alloc
  ( alloca, allocaBytes, allocaBytesAligned, malloc, mallocBytes, calloc, callocBytes, realloc, reallocBytes, free
  , finalizerFree
  ) where

import Foreign.Storable
import GHC.ForeignPtr
import GHC.IO.Bytes
import GHC.Ptr
import GHC.Ptr.Blocks

malloc, calloc :: forall a. Storable a => IO (Ptr a)
malloc = calloc
calloc = callocBytes (sizeOf (undefined :: a))

mallocBytes, callocBytes :: Int -> IO (Ptr a)
mallocBytes size = newBlock size >>= number
callocBytes = mallocBytes

alloca :: forall a b. Storable a => (Ptr a -> IO b) -> IO b
alloca = allocaBytes (sizeOf (undefined :: a))

allocaBytes :: Int -> (Ptr a -> IO b) -> IO b
allocaBytes size use = newBlock size >>= \bytes -> use (pointInto bytes 0)
{-# INLINE allocaBytes #-}

allocaBytesAligned :: Int -> Int -> (Ptr a -> IO b) -> IO b
allocaBytesAligned size _ = allocaBytes size

realloc :: forall a b. Storable b => Ptr a -> IO (Ptr b)
realloc pointer = reallocBytes (castPtr pointer) (sizeOf (undefined :: b))

reallocBytes :: Ptr a -> Int -> IO (Ptr a)
reallocBytes pointer 0 = nullPtr <$ free pointer
reallocBytes pointer@(Ptr old _) size = do
  free pointer
  new <- newBlock size
  copyBytes old 0 new 0 (min size (capacity old))
  number new

free :: Ptr a -> IO ()
free = release
