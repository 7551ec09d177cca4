-- | Operations whose arguments are not checked, and pointers into a string.
module Data.ByteString.Unsafe where

import Data.ByteString.Internal.Storage
import Data.Word (Word8)
import Foreign.C.String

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
unsafeUseAsCString s use = use $! startOf s

unsafeUseAsCStringLen :: ByteString -> (CStringLen -> IO a) -> IO a
unsafeUseAsCStringLen s use = use (startOf s, size s)

unsafePackCStringLen :: CStringLen -> IO ByteString
unsafePackCStringLen = uncurry sharing
