{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Between a string of bytes and its address.
module Data.ByteString.Internal.Pointers (toForeignPtr, fromForeignPtr, copyOf) where

import Data.ByteString.Internal.Storage
import Data.Word (Word8)
import GHC.Base
import GHC.ForeignPtr
import GHC.IO (unsafeDupablePerformIO)
import GHC.IO.Bytes
import GHC.Ptr

-- | A short string may be in an array that moves, as when it has come from another rank. That one is copied.
toForeignPtr :: ByteString -> (ForeignPtr Word8, Int, Int)
toForeignPtr s = case pinned s of
  BS array start count -> case unsafeThawByteArray# array realWorld# of
    (# _, thawed #) -> (ForeignPtr (byteArrayContents# array) (PlainPtr thawed), start, count)
{-# INLINE toForeignPtr #-}

pinned :: ByteString -> ByteString
pinned s@(BS array _ count)
  | isTrue# (isByteArrayPinned# array) = s
  | otherwise = create count (\bytes -> copyTo bytes 0 s)

-- | A string is always in an array on the heap, so any other memory is copied.
fromForeignPtr :: ForeignPtr Word8 -> Int -> Int -> ByteString
fromForeignPtr pointer@(ForeignPtr address contents) offset count = case contents of
  PlainPtr array -> within array
  MallocPtr array _ -> within array
  _ -> unsafeDupablePerformIO (unsafeWithForeignPtr pointer (\start -> copyOf (start `plusPtr` offset) count))
  where
    within array = case unsafeFreezeByteArray# array realWorld# of
      (# _, kept #) -> BS kept (I# (minusAddr# address (byteArrayContents# kept)) + offset) count

copyOf :: Ptr a -> Int -> IO ByteString
copyOf (Ptr address) count@(I# bytes) = do
  target@(Bytes array) <- newItems count
  IO (\s -> (# copyAddrToByteArray# address array 0# bytes s, () #))
  frozen target count
