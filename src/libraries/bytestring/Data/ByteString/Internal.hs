{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
-- | A string of bytes as memory.
module Data.ByteString.Internal
  ( ByteString (PS), toForeignPtr, fromForeignPtr, mallocByteString, create, createAndTrim, unsafeCreate
  , c2w, w2c, isSpaceWord8, memchr, memcmp, memcpy, memset, inlinePerformIO, accursedUnutterablePerformIO
  ) where

import Data.ByteString.Internal.Storage hiding (create)
import Data.Char (chr, isSpace, ord)
import Foreign
import Foreign.C.Types (CInt, CSize)
import GHC.ForeignPtr (ForeignPtr (..))
import GHC.Ptr (pointInto)
import System.IO.Unsafe (unsafePerformIO)

pattern PS :: ForeignPtr Word8 -> Int -> Int -> ByteString
pattern PS pointer offset count <- (toForeignPtr -> (pointer, offset, count))
  where
    PS pointer offset count = fromForeignPtr pointer offset count

toForeignPtr :: ByteString -> (ForeignPtr Word8, Int, Int)
toForeignPtr s = (ForeignPtr (startOf s), 0, size s)

fromForeignPtr :: ForeignPtr Word8 -> Int -> Int -> ByteString
fromForeignPtr (ForeignPtr pointer) offset count = unsafePerformIO (sharing (pointer `plusPtr` offset) count)

mallocByteString :: Int -> IO (ForeignPtr a)
mallocByteString = mallocForeignPtrBytes

create :: Int -> (Ptr Word8 -> IO ()) -> IO ByteString
create count fill = createAndTrim count (\pointer -> count <$ fill pointer)

createAndTrim :: Int -> (Ptr Word8 -> IO Int) -> IO ByteString
createAndTrim limit fill = newItems limit >>= \bytes -> fill (pointInto bytes 0) >>= frozen bytes . min limit

unsafeCreate :: Int -> (Ptr Word8 -> IO ()) -> ByteString
unsafeCreate count = unsafePerformIO . create count

c2w :: Char -> Word8
c2w = fromIntegral . ord

w2c :: Word8 -> Char
w2c = chr . fromIntegral

isSpaceWord8 :: Word8 -> Bool
isSpaceWord8 = isSpace . w2c

memchr :: Ptr Word8 -> Word8 -> CSize -> IO (Ptr Word8)
memchr _ _ 0 = return nullPtr
memchr pointer wanted count = do
  byte <- peek pointer
  if byte == wanted then return pointer else memchr (pointer `plusPtr` 1) wanted (count - 1)

memcmp :: Ptr Word8 -> Ptr Word8 -> Int -> IO CInt
memcmp left right count
  | count <= 0 = return 0
  | otherwise = do
      a <- peek left
      b <- peek right
      if a == b then memcmp (left `plusPtr` 1) (right `plusPtr` 1) (count - 1) else return (fromIntegral a - fromIntegral b)

memcpy :: Ptr Word8 -> Ptr Word8 -> Int -> IO ()
memcpy = copyBytes

memset :: Ptr Word8 -> Word8 -> CSize -> IO (Ptr Word8)
memset pointer byte count = pointer <$ fillBytes pointer byte (fromIntegral count)

inlinePerformIO, accursedUnutterablePerformIO :: IO a -> a
inlinePerformIO = unsafePerformIO
accursedUnutterablePerformIO = unsafePerformIO
