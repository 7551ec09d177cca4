{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | The arrays of 16-bit units that hold text. No offset is checked.
module Data.Text.Array
  ( Array (..), MArray (..), new, unsafeIndex, unsafeWrite, unsafeFreeze, run, run2, empty, toList, copyM, copyI, equal
  ) where

import GHC.Base (Int (..), isTrue#)
import GHC.Prim
import GHC.ST
import GHC.Word (Word16 (..))

data Array = Array {aBA :: ByteArray#}

data MArray s = MArray {maBA :: MutableByteArray# s}

new :: Int -> ST s (MArray s)
new count@(I# units)
  | count < 0 || count > maxBound `quot` 2 = errorWithoutStackTrace "Data.Text.Array.new: size overflow"
  | otherwise = ST (\s -> case newByteArray# (2# *# units) s of (# s', array #) -> (# s', MArray array #))

unsafeIndex :: Array -> Int -> Word16
unsafeIndex (Array array) (I# i) = W16# (indexWord16Array# array i)

unsafeWrite :: MArray s -> Int -> Word16 -> ST s ()
unsafeWrite (MArray array) (I# i) (W16# unit) = ST (\s -> (# writeWord16Array# array i unit s, () #))

unsafeFreeze :: MArray s -> ST s Array
unsafeFreeze (MArray array) = ST (\s -> case unsafeFreezeByteArray# array s of (# s', kept #) -> (# s', Array kept #))

run :: (forall s. ST s (MArray s)) -> Array
run make = runST (make >>= unsafeFreeze)

run2 :: (forall s. ST s (MArray s, a)) -> (Array, a)
run2 make = runST (make >>= \(array, x) -> (, x) <$> unsafeFreeze array)

empty :: Array
empty = run (new 0)

toList :: Array -> Int -> Int -> [Word16]
toList array start count = map (unsafeIndex array) [start .. start + count - 1]

-- | To an offset of the first, from an offset of the second, so many units.
copyM :: MArray s -> Int -> MArray s -> Int -> Int -> ST s ()
copyM (MArray target) (I# to) (MArray source) (I# from) (I# count)
  | isTrue# (count <=# 0#) = return ()
  | otherwise = ST (\s -> (# copyMutableByteArray# source (2# *# from) target (2# *# to) (2# *# count) s, () #))

-- | Likewise, but the last argument is the offset in the first at which to stop.
copyI :: MArray s -> Int -> Array -> Int -> Int -> ST s ()
copyI (MArray target) (I# to) (Array source) (I# from) (I# end)
  | isTrue# (end <=# to) = return ()
  | otherwise = ST (\s -> (# copyByteArray# source (2# *# from) target (2# *# to) (2# *# (end -# to)) s, () #))

equal :: Array -> Int -> Array -> Int -> Int -> Bool
equal (Array a) (I# i) (Array b) (I# j) (I# count) =
  isTrue# (compareByteArrays# a (2# *# i) b (2# *# j) (2# *# count) ==# 0#)
