{-# LANGUAGE MagicHash #-}
-- | Operations whose arguments are not checked, and pointers into a string.
module Data.ByteString.Unsafe where

import Data.ByteString.Internal.Pointers
import Data.ByteString.Internal.Storage
import Data.Word (Word8)
import Foreign.C.String
import Foreign.ForeignPtr (withForeignPtr)
import Foreign.Marshal (free, lengthArray0)
import GHC.Base (Addr#)
import GHC.Ptr

unsafeHead, unsafeLast :: ByteString -> Word8
unsafeHead s = byteAt s 0
unsafeLast s = byteAt s (size s - 1)

unsafeTail, unsafeInit :: ByteString -> ByteString
unsafeTail = unsafeDrop 1
unsafeInit s = unsafeTake (size s - 1) s

unsafeIndex :: ByteString -> Int -> Word8
unsafeIndex = byteAt

unsafeTake, unsafeDrop :: Int -> ByteString -> ByteString
unsafeTake = between 0
unsafeDrop count s = between count (size s) s

unsafeUseAsCString :: ByteString -> (CString -> IO a) -> IO a
unsafeUseAsCString s use = case toForeignPtr s of
  (buffer, offset, _) -> withForeignPtr buffer (\start -> use $! start `plusPtr` offset)
{-# INLINE unsafeUseAsCString #-}

unsafeUseAsCStringLen :: ByteString -> (CStringLen -> IO a) -> IO a
unsafeUseAsCStringLen s use = unsafeUseAsCString s (\start -> use (start, size s))

-- These copy the bytes, so those that take over a block free it at once.

unsafePackCString, unsafePackMallocCString :: CString -> IO ByteString
unsafePackCString text = lengthArray0 0 text >>= copyOf text
unsafePackMallocCString text = unsafePackCString text <* free text

unsafePackCStringLen, unsafePackMallocCStringLen :: CStringLen -> IO ByteString
unsafePackCStringLen = uncurry copyOf
unsafePackMallocCStringLen text = unsafePackCStringLen text <* free (fst text)

unsafePackCStringFinalizer :: Ptr Word8 -> Int -> IO () -> IO ByteString
unsafePackCStringFinalizer start count finalizer = copyOf start count <* finalizer

unsafePackAddress :: Addr# -> IO ByteString
unsafePackAddress address = unsafePackCString (Ptr address)

unsafePackAddressLen :: Int -> Addr# -> IO ByteString
unsafePackAddressLen count address = copyOf (Ptr address) count
