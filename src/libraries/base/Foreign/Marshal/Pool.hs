-- | Blocks that are freed together.
module Foreign.Marshal.Pool
  ( Pool, newPool, freePool, withPool, pooledMalloc, pooledMallocBytes, pooledRealloc, pooledReallocBytes
  , pooledMallocArray, pooledMallocArray0, pooledReallocArray, pooledReallocArray0, pooledNew, pooledNewArray
  , pooledNewArray0
  ) where

import Control.Exception (bracket)
import Data.IORef
import Data.List (delete)
import Foreign.Marshal.Alloc
import Foreign.Marshal.Array
import Foreign.Marshal.Utils
import Foreign.Storable
import GHC.Ptr

newtype Pool = Pool (IORef [Ptr ()])

newPool :: IO Pool
newPool = Pool <$> newIORef []

freePool :: Pool -> IO ()
freePool (Pool blocks) = atomicModifyIORef blocks (\held -> ([], held)) >>= mapM_ free

withPool :: (Pool -> IO b) -> IO b
withPool = bracket newPool freePool

adding :: Pool -> IO (Ptr a) -> IO (Ptr a)
adding (Pool blocks) allocate = allocate >>= \block -> block <$ modifyIORef blocks (castPtr block :)

replacing :: Pool -> Ptr a -> IO (Ptr a) -> IO (Ptr a)
replacing pool@(Pool blocks) old resize = adding pool (resize <* modifyIORef' blocks (delete (castPtr old)))

pooledMalloc :: Storable a => Pool -> IO (Ptr a)
pooledMalloc pool = adding pool malloc

pooledMallocBytes :: Pool -> Int -> IO (Ptr a)
pooledMallocBytes pool = adding pool . mallocBytes

pooledRealloc :: Storable a => Pool -> Ptr a -> IO (Ptr a)
pooledRealloc pool old = replacing pool old (realloc old)

pooledReallocBytes :: Pool -> Ptr a -> Int -> IO (Ptr a)
pooledReallocBytes pool old = replacing pool old . reallocBytes old

pooledMallocArray, pooledMallocArray0 :: Storable a => Pool -> Int -> IO (Ptr a)
pooledMallocArray pool = adding pool . mallocArray
pooledMallocArray0 pool = adding pool . mallocArray0

pooledReallocArray, pooledReallocArray0 :: Storable a => Pool -> Ptr a -> Int -> IO (Ptr a)
pooledReallocArray pool old = replacing pool old . reallocArray old
pooledReallocArray0 pool old = replacing pool old . reallocArray0 old

pooledNew :: Storable a => Pool -> a -> IO (Ptr a)
pooledNew pool = adding pool . new

pooledNewArray :: Storable a => Pool -> [a] -> IO (Ptr a)
pooledNewArray pool = adding pool . newArray

pooledNewArray0 :: Storable a => Pool -> a -> [a] -> IO (Ptr a)
pooledNewArray0 pool end = adding pool . newArray0 end
