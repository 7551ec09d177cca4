{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Blocks of memory: from C's allocator, or on the heap for the length of an action.
module Foreign.Marshal.Alloc
  ( alloca, allocaBytes, allocaBytesAligned, malloc, mallocBytes, calloc, callocBytes, realloc, reallocBytes, free
  , finalizerFree
  ) where

import Foreign.Storable
import GHC.Base
import GHC.ForeignPtr (FinalizerPtr)
import GHC.IO.Exception
import GHC.Ptr

foreign import ccall unsafe "malloc" cMalloc :: Int -> IO (Ptr a)
foreign import ccall unsafe "calloc" cCalloc :: Int -> Int -> IO (Ptr a)
foreign import ccall unsafe "realloc" cRealloc :: Ptr a -> Int -> IO (Ptr a)
foreign import ccall unsafe "free" free :: Ptr a -> IO ()
foreign import ccall "&free" finalizerFree :: FinalizerPtr a

orFail :: String -> IO (Ptr a) -> IO (Ptr a)
orFail function allocate = allocate >>= \block ->
  if block /= nullPtr then return block
  else ioError (IOError Nothing ResourceExhausted function "out of memory" Nothing Nothing)

malloc, calloc :: forall a. Storable a => IO (Ptr a)
malloc = mallocBytes (sizeOf (undefined :: a))
calloc = callocBytes (sizeOf (undefined :: a))

mallocBytes, callocBytes :: Int -> IO (Ptr a)
mallocBytes size = orFail "malloc" (cMalloc size)
callocBytes size = orFail "calloc" (cCalloc 1 size)

realloc :: forall a b. Storable b => Ptr a -> IO (Ptr b)
realloc pointer = orFail "realloc" (cRealloc (castPtr pointer) (sizeOf (undefined :: b)))

reallocBytes :: Ptr a -> Int -> IO (Ptr a)
reallocBytes pointer 0 = nullPtr <$ free pointer
reallocBytes pointer size = orFail "realloc" (cRealloc pointer size)

alloca :: forall a b. Storable a => (Ptr a -> IO b) -> IO b
alloca = allocaBytesAligned (sizeOf (undefined :: a)) (alignment (undefined :: a))
{-# INLINE alloca #-}

allocaBytes :: Int -> (Ptr a -> IO b) -> IO b
allocaBytes size = allocaBytesAligned size 16
{-# INLINE allocaBytes #-}

allocaBytesAligned :: Int -> Int -> (Ptr a -> IO b) -> IO b
allocaBytesAligned (I# size) (I# boundary) use = IO $ \s -> case newAlignedPinnedByteArray# size boundary s of
  (# s', array #) -> keepAlive# (Block array) s' (\s'' -> unIO (use (Ptr (mutableByteArrayContents# array))) s'')
{-# INLINE allocaBytesAligned #-}

data Block = Block (MutableByteArray# RealWorld)
