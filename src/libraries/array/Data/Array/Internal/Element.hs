{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | How each type of element is laid out in an array of bytes.
module Data.Array.Internal.Element (Element (..)) where

import Data.Bits
import GHC.Base (Char (..), Double (..), Float (..), Int (..), Word (..))
import GHC.Int
import GHC.Prim
import GHC.Ptr (FunPtr (..), Ptr (..))
import GHC.Stable (StablePtr (..))
import GHC.Word

-- | Positions count elements, not bytes. Bytes that are all zero are a valid element.
class Element e where
  -- | The argument is not evaluated.
  widthBits :: e -> Int
  indexElement :: ByteArray# -> Int# -> e
  readElement :: MutableByteArray# s -> Int# -> State# s -> (# State# s, e #)
  writeElement :: MutableByteArray# s -> Int# -> e -> State# s -> State# s

instance Element Bool where
  widthBits _ = 1
  indexElement a i = isSet (indexWord8Array# a (byteOf i)) i
  readElement a i s = case readWord8Array# a (byteOf i) s of
    (# s', byte #) -> let !x = isSet byte i in (# s', x #)
  writeElement a i x s = case readWord8Array# a (byteOf i) s of
    (# s', byte #) -> case if x then W# byte .|. maskOf i else W# byte .&. complement (maskOf i) of
      W# new -> writeWord8Array# a (byteOf i) new s'
  {-# INLINE readElement #-}
  {-# INLINE writeElement #-}

byteOf :: Int# -> Int#
byteOf i = uncheckedIShiftRL# i 3#
{-# INLINE byteOf #-}

maskOf :: Int# -> Word
maskOf i = 1 `unsafeShiftL` (I# i .&. 7)
{-# INLINE maskOf #-}

isSet :: Word# -> Int# -> Bool
isSet byte i = W# byte .&. maskOf i /= 0
{-# INLINE isSet #-}

instance Element Char where
  widthBits _ = 32
  indexElement a i = C# (indexWideCharArray# a i)
  readElement a i s = case readWideCharArray# a i s of (# s', x #) -> (# s', C# x #)
  writeElement a i (C# x) s = writeWideCharArray# a i x s

instance Element Int where
  widthBits _ = 64
  indexElement a i = I# (indexIntArray# a i)
  readElement a i s = case readIntArray# a i s of (# s', x #) -> (# s', I# x #)
  writeElement a i (I# x) s = writeIntArray# a i x s

instance Element Word where
  widthBits _ = 64
  indexElement a i = W# (indexWordArray# a i)
  readElement a i s = case readWordArray# a i s of (# s', x #) -> (# s', W# x #)
  writeElement a i (W# x) s = writeWordArray# a i x s

instance Element Double where
  widthBits _ = 64
  indexElement a i = D# (indexDoubleArray# a i)
  readElement a i s = case readDoubleArray# a i s of (# s', x #) -> (# s', D# x #)
  writeElement a i (D# x) s = writeDoubleArray# a i x s

instance Element Float where
  widthBits _ = 32
  indexElement a i = F# (indexFloatArray# a i)
  readElement a i s = case readFloatArray# a i s of (# s', x #) -> (# s', F# x #)
  writeElement a i (F# x) s = writeFloatArray# a i x s

instance Element Int8 where
  widthBits _ = 8
  indexElement a i = I8# (indexInt8Array# a i)
  readElement a i s = case readInt8Array# a i s of (# s', x #) -> (# s', I8# x #)
  writeElement a i (I8# x) s = writeInt8Array# a i x s

instance Element Int16 where
  widthBits _ = 16
  indexElement a i = I16# (indexInt16Array# a i)
  readElement a i s = case readInt16Array# a i s of (# s', x #) -> (# s', I16# x #)
  writeElement a i (I16# x) s = writeInt16Array# a i x s

instance Element Int32 where
  widthBits _ = 32
  indexElement a i = I32# (indexInt32Array# a i)
  readElement a i s = case readInt32Array# a i s of (# s', x #) -> (# s', I32# x #)
  writeElement a i (I32# x) s = writeInt32Array# a i x s

instance Element Int64 where
  widthBits _ = 64
  indexElement a i = I64# (indexInt64Array# a i)
  readElement a i s = case readInt64Array# a i s of (# s', x #) -> (# s', I64# x #)
  writeElement a i (I64# x) s = writeInt64Array# a i x s

instance Element Word8 where
  widthBits _ = 8
  indexElement a i = W8# (indexWord8Array# a i)
  readElement a i s = case readWord8Array# a i s of (# s', x #) -> (# s', W8# x #)
  writeElement a i (W8# x) s = writeWord8Array# a i x s

instance Element Word16 where
  widthBits _ = 16
  indexElement a i = W16# (indexWord16Array# a i)
  readElement a i s = case readWord16Array# a i s of (# s', x #) -> (# s', W16# x #)
  writeElement a i (W16# x) s = writeWord16Array# a i x s

instance Element Word32 where
  widthBits _ = 32
  indexElement a i = W32# (indexWord32Array# a i)
  readElement a i s = case readWord32Array# a i s of (# s', x #) -> (# s', W32# x #)
  writeElement a i (W32# x) s = writeWord32Array# a i x s

instance Element Word64 where
  widthBits _ = 64
  indexElement a i = W64# (indexWord64Array# a i)
  readElement a i s = case readWord64Array# a i s of (# s', x #) -> (# s', W64# x #)
  writeElement a i (W64# x) s = writeWord64Array# a i x s

instance Element (Ptr a) where
  widthBits _ = 64
  indexElement a i = Ptr (indexAddrArray# a i)
  readElement a i s = case readAddrArray# a i s of (# s', x #) -> (# s', Ptr x #)
  writeElement a i (Ptr x) s = writeAddrArray# a i x s

instance Element (FunPtr a) where
  widthBits _ = 64
  indexElement a i = FunPtr (indexAddrArray# a i)
  readElement a i s = case readAddrArray# a i s of (# s', x #) -> (# s', FunPtr x #)
  writeElement a i (FunPtr x) s = writeAddrArray# a i x s

instance Element (StablePtr a) where
  widthBits _ = 64
  indexElement a i = StablePtr (indexStablePtrArray# a i)
  readElement a i s = case readStablePtrArray# a i s of (# s', x #) -> (# s', StablePtr x #)
  writeElement a i (StablePtr x) s = writeStablePtrArray# a i x s
