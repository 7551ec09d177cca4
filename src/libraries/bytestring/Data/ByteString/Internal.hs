{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}
-- | A string of bytes as memory.
module Data.ByteString.Internal
  ( ByteString (PS), toForeignPtr, fromForeignPtr, nullForeignPtr, mallocByteString, plusForeignPtr
  , unsafeWithForeignPtr, create, createUptoN, createUptoN', createAndTrim, createAndTrim', unsafeCreate
  , unsafeCreateUptoN, unsafeCreateUptoN', packBytes, packChars, unpackBytes, unpackChars
  , unsafePackLenBytes, unsafePackLenChars, unsafePackAddress, unpackAppendBytesLazy, unpackAppendCharsLazy, checkedAdd
  , c2w, w2c, isSpaceWord8, isSpaceChar8, c_strlen, c_free_finalizer, memchr, memcmp, memcpy, memset
  , inlinePerformIO, accursedUnutterablePerformIO
  ) where

import Data.ByteString.Internal.Pointers
import Data.ByteString.Internal.Storage (ByteString, byteAt, charAt, putByte, size, unfolding)
import Data.Char (chr, ord)
import Data.List (uncons)
import Data.String (fromString)
import Foreign
import Foreign.C
import GHC.ForeignPtr (ForeignPtr (..), ForeignPtrContents (FinalPtr), mallocPlainForeignPtrBytes, unsafeWithForeignPtr)
import GHC.Prim (Addr#)
import GHC.Ptr (Ptr (..))
import System.IO.Unsafe (unsafeDupablePerformIO)

pattern PS :: ForeignPtr Word8 -> Int -> Int -> ByteString
pattern PS pointer offset count <- (toForeignPtr -> (pointer, offset, count))
  where
    PS pointer offset count = fromForeignPtr pointer offset count

nullForeignPtr :: ForeignPtr Word8
nullForeignPtr = case nullPtr of Ptr address -> ForeignPtr address FinalPtr

mallocByteString :: Int -> IO (ForeignPtr a)
mallocByteString = mallocPlainForeignPtrBytes

filled :: Int -> (Ptr Word8 -> IO a) -> IO (ForeignPtr Word8, a)
filled limit fill = mallocByteString limit >>= \buffer -> (,) buffer <$> withForeignPtr buffer fill
{-# INLINE filled #-}

create :: Int -> (Ptr Word8 -> IO ()) -> IO ByteString
create count fill = createUptoN count (\pointer -> count <$ fill pointer)

createUptoN, createAndTrim :: Int -> (Ptr Word8 -> IO Int) -> IO ByteString
createUptoN limit fill = filled limit fill >>= \(buffer, count) -> return $! fromForeignPtr buffer 0 count
createAndTrim limit fill = fst <$> createAndTrim' limit (fmap (\count -> (0, count, ())) . fill)

createUptoN' :: Int -> (Ptr Word8 -> IO (Int, a)) -> IO (ByteString, a)
createUptoN' limit fill =
  filled limit fill >>= \(buffer, (count, result)) -> return (fromForeignPtr buffer 0 count, result)

-- | The action gives the offset and the length of what to keep.
createAndTrim' :: Int -> (Ptr Word8 -> IO (Int, Int, a)) -> IO (ByteString, a)
createAndTrim' limit fill = do
  (buffer, (offset, count, result)) <- filled limit fill
  kept <- if count >= limit then return $! fromForeignPtr buffer 0 limit
          else withForeignPtr buffer (\start -> copyOf (start `plusPtr` offset) count)
  return (kept, result)

unsafeCreate :: Int -> (Ptr Word8 -> IO ()) -> ByteString
unsafeCreate count = unsafeDupablePerformIO . create count

unsafeCreateUptoN :: Int -> (Ptr Word8 -> IO Int) -> ByteString
unsafeCreateUptoN limit = unsafeDupablePerformIO . createUptoN limit

unsafeCreateUptoN' :: Int -> (Ptr Word8 -> IO (Int, a)) -> (ByteString, a)
unsafeCreateUptoN' limit = unsafeDupablePerformIO . createUptoN' limit

packBytes :: [Word8] -> ByteString
packBytes = unfolding putByte uncons

packChars :: String -> ByteString
packChars = fromString

unpackBytes :: ByteString -> [Word8]
unpackBytes s = [byteAt s i | i <- [0 .. size s - 1]]

unpackChars :: ByteString -> String
unpackChars s = [charAt s i | i <- [0 .. size s - 1]]

unsafePackLenBytes :: Int -> [Word8] -> ByteString
unsafePackLenBytes count = packBytes . take count

unsafePackLenChars :: Int -> String -> ByteString
unsafePackLenChars count = packChars . take count

unsafePackAddress :: Addr# -> IO ByteString
unsafePackAddress address = c_strlen (Ptr address) >>= copyOf (Ptr address) . fromIntegral

unpackAppendBytesLazy :: ByteString -> [Word8] -> [Word8]
unpackAppendBytesLazy = (++) . unpackBytes

unpackAppendCharsLazy :: ByteString -> String -> String
unpackAppendCharsLazy = (++) . unpackChars

-- | Of two sizes, for the function with this name.
checkedAdd :: String -> Int -> Int -> Int
checkedAdd function a b = if a + b < 0 then error ("Data.ByteString." ++ function ++ ": size overflow") else a + b

c2w :: Char -> Word8
c2w = fromIntegral . ord

w2c :: Word8 -> Char
w2c = chr . fromIntegral

isSpaceWord8 :: Word8 -> Bool
isSpaceWord8 byte = byte == 0x20 || byte == 0xA0 || byte - 0x09 <= 4

isSpaceChar8 :: Char -> Bool
isSpaceChar8 = isSpaceWord8 . c2w

foreign import ccall unsafe "strlen" c_strlen :: CString -> IO CSize
foreign import ccall "&free" c_free_finalizer :: FunPtr (Ptr Word8 -> IO ())
foreign import ccall unsafe memchr :: Ptr Word8 -> Word8 -> CSize -> IO (Ptr Word8)
foreign import ccall unsafe memcmp :: Ptr Word8 -> Ptr Word8 -> Int -> IO CInt

memcpy :: Ptr Word8 -> Ptr Word8 -> Int -> IO ()
memcpy = copyBytes

memset :: Ptr Word8 -> Word8 -> CSize -> IO (Ptr Word8)
memset pointer byte count = pointer <$ fillBytes pointer byte (fromIntegral count)

inlinePerformIO, accursedUnutterablePerformIO :: IO a -> a
inlinePerformIO = unsafeDupablePerformIO
accursedUnutterablePerformIO = unsafeDupablePerformIO
