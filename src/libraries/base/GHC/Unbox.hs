{-# LANGUAGE CPP, MagicHash, UnboxedTuples #-}
-- | How values are laid out in an array of bytes, for pointers and unboxed vectors.
module GHC.Unbox (Unbox (..)) where

import Data.Complex (Complex (..))
import GHC.Base
import GHC.Int
import GHC.ST (ST (..))
import GHC.Word

-- | Offsets count bytes, and are multiples of the alignment. Bytes that are all zero are a valid value.
class Unbox a where
  -- | The argument is not evaluated. The size is a multiple of the alignment.
  unboxedSize, unboxedAlignment :: a -> Int
  indexUnboxed :: ByteArray# -> Int -> a
  readUnboxed :: MutableByteArray# s -> Int -> ST s a
  writeUnboxed :: MutableByteArray# s -> Int -> a -> ST s ()

#define PRIMITIVE(TYPE, BOX, SIZE, SHIFT, INDEX, READ, WRITE) \
instance Unbox TYPE where { \
  unboxedSize _ = SIZE; \
  unboxedAlignment _ = SIZE; \
  indexUnboxed a (I# at) = BOX (INDEX a (uncheckedIShiftRL# at SHIFT)); \
  readUnboxed a (I# at) = ST (\s -> case READ a (uncheckedIShiftRL# at SHIFT) s of (# t, x #) -> (# t, BOX x #)); \
  writeUnboxed a (I# at) (BOX x) = ST (\s -> case WRITE a (uncheckedIShiftRL# at SHIFT) x s of t -> (# t, () #)) }

PRIMITIVE(Char, C#, 4, 2#, indexWideCharArray#, readWideCharArray#, writeWideCharArray#)
PRIMITIVE(Float, F#, 4, 2#, indexFloatArray#, readFloatArray#, writeFloatArray#)
PRIMITIVE(Double, D#, 8, 3#, indexDoubleArray#, readDoubleArray#, writeDoubleArray#)
PRIMITIVE(Int, I#, 8, 3#, indexIntArray#, readIntArray#, writeIntArray#)
PRIMITIVE(Int8, I8#, 1, 0#, indexInt8Array#, readInt8Array#, writeInt8Array#)
PRIMITIVE(Int16, I16#, 2, 1#, indexInt16Array#, readInt16Array#, writeInt16Array#)
PRIMITIVE(Int32, I32#, 4, 2#, indexInt32Array#, readInt32Array#, writeInt32Array#)
PRIMITIVE(Int64, I64#, 8, 3#, indexInt64Array#, readInt64Array#, writeInt64Array#)
PRIMITIVE(Word, W#, 8, 3#, indexWordArray#, readWordArray#, writeWordArray#)
PRIMITIVE(Word8, W8#, 1, 0#, indexWord8Array#, readWord8Array#, writeWord8Array#)
PRIMITIVE(Word16, W16#, 2, 1#, indexWord16Array#, readWord16Array#, writeWord16Array#)
PRIMITIVE(Word32, W32#, 4, 2#, indexWord32Array#, readWord32Array#, writeWord32Array#)
PRIMITIVE(Word64, W64#, 8, 3#, indexWord64Array#, readWord64Array#, writeWord64Array#)

instance Unbox () where
  unboxedSize _ = 0
  unboxedAlignment _ = 1
  indexUnboxed _ _ = ()
  readUnboxed _ _ = return ()
  writeUnboxed _ _ () = return ()

instance Unbox Bool where
  unboxedSize _ = 1
  unboxedAlignment _ = 1
  indexUnboxed a at = indexUnboxed a at /= (0 :: Word8)
  readUnboxed a at = readUnboxed a at >>= \byte -> return $! byte /= (0 :: Word8)
  writeUnboxed a at x = writeUnboxed a at (if x then 1 else 0 :: Word8)

roundUp :: Int -> Int -> Int
roundUp (I# size) (I# alignment) = I# (andI# (size +# alignment -# 1#) (negateInt# alignment))
{-# INLINE roundUp #-}

secondOffset :: (Unbox a, Unbox b) => (a, b) -> Int
secondOffset pair = unboxedSize (fst pair) `roundUp` unboxedAlignment (snd pair)
{-# INLINE secondOffset #-}

instance forall a b. (Unbox a, Unbox b) => Unbox (a, b) where
  unboxedSize pair = (secondOffset pair + unboxedSize (snd pair)) `roundUp` unboxedAlignment pair
  unboxedAlignment pair = max (unboxedAlignment (fst pair)) (unboxedAlignment (snd pair))
  indexUnboxed a at =
    let !x = indexUnboxed a at; !y = indexUnboxed a (at + secondOffset (undefined :: (a, b))) in (x, y)
  readUnboxed a at = liftA2 (,) (readUnboxed a at) (readUnboxed a (at + secondOffset (undefined :: (a, b))))
  writeUnboxed a at pair@(x, y) = writeUnboxed a at x >> writeUnboxed a (at + secondOffset pair) y

-- The rest are laid out as nested pairs. A macro's argument needs brackets that its expansion may not.
{- HLINT ignore "Redundant bracket" -}
#define NESTED(FLAT, PAIRS) \
  unboxedSize ~(FLAT) = unboxedSize PAIRS; \
  unboxedAlignment ~(FLAT) = unboxedAlignment PAIRS; \
  indexUnboxed array at = case indexUnboxed array at of { PAIRS -> FLAT }; \
  readUnboxed array at = readUnboxed array at >>= \ PAIRS -> return $! FLAT; \
  writeUnboxed array at FLAT = writeUnboxed array at PAIRS

instance Unbox a => Unbox (Complex a) where {
  NESTED((a :+ b), (a, b)) }

instance (Unbox a, Unbox b, Unbox c) => Unbox (a, b, c) where {
  NESTED((a, b, c), (a, (b, c))) }

instance (Unbox a, Unbox b, Unbox c, Unbox d) => Unbox (a, b, c, d) where {
  NESTED((a, b, c, d), ((a, b), (c, d))) }

instance (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e) => Unbox (a, b, c, d, e) where {
  NESTED((a, b, c, d, e), ((a, b), (c, d, e))) }

instance (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e, Unbox f) => Unbox (a, b, c, d, e, f) where {
  NESTED((a, b, c, d, e, f), ((a, b, c), (d, e, f))) }
