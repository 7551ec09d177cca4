{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Arrays of unboxed values, for any type that has a layout in bytes.
module Data.Array.Internal.Packed
  ( UArray (..), STUArray (..), castSTUArray
  , packedAt, newZeroed, newFilled, readPacked, writePacked
  , freezeSTUArray, thawSTUArray, unsafeFreezeSTUArray, unsafeThawSTUArray
  ) where

import Control.Monad (when)
import Data.Array.Internal.Element
import GHC.Arr (Ix, safeRangeSize)
import GHC.Base (Int (..), isTrue#)
import GHC.Prim
import GHC.ST

-- | The bounds, the number of elements, and the elements.
data UArray i e = UArray !i !i !Int ByteArray#

data STUArray s i e = STUArray !i !i !Int (MutableByteArray# s)

instance Eq (STUArray s i e) where
  STUArray _ _ _ a == STUArray _ _ _ b = isTrue# (sameMutableByteArray# a b)

castSTUArray :: STUArray s i a -> ST s (STUArray s i b)
castSTUArray (STUArray l u count a) = return (STUArray l u count a)

packedAt :: Element e => UArray i e -> Int -> e
packedAt (UArray _ _ _ a) (I# i) = indexElement a i
{-# INLINE packedAt #-}

readPacked :: Element e => STUArray s i e -> Int -> ST s e
readPacked (STUArray _ _ _ a) (I# i) = ST (\s -> readElement a i s)
{-# INLINE readPacked #-}

writePacked :: Element e => STUArray s i e -> Int -> e -> ST s ()
writePacked (STUArray _ _ _ a) (I# i) x = ST (\s -> case writeElement a i x s of s' -> (# s', () #))
{-# INLINE writePacked #-}

newZeroed :: (Element e, Ix i) => (i, i) -> ST s (STUArray s i e)
newZeroed limits = allocate undefined limits

-- | The first argument only names the type of the elements.
allocate :: (Element e, Ix i) => e -> (i, i) -> ST s (STUArray s i e)
allocate element limits@(l, u) = case sizeBytes (widthBits element) count of
  I# size -> ST $ \s -> case newByteArray# size s of
    (# s1, a #) -> case setByteArray# a 0# size 0# s1 of s2 -> (# s2, STUArray l u count a #)
  where
    !count = safeRangeSize limits

sizeBytes :: Int -> Int -> Int
sizeBytes width count
  | count <= (maxBound - 7) `quot` width = (count * width + 7) `quot` 8
  | otherwise =
      errorWithoutStackTrace
        ("Data.Array.Base.safe_scale: Overflow; scale: " ++ show scale ++ ", n: " ++ show count)
  where
    scale = max 1 (width `quot` 8)

newFilled :: (Element e, Ix i) => (i, i) -> e -> ST s (STUArray s i e)
newFilled limits x = do
  a@(STUArray _ _ count _) <- allocate x limits
  let fill i = when (i < count) (writePacked a i x >> fill (i + 1))
  fill 0
  return a

copyOf :: STUArray s i e -> ST s (STUArray s i e)
copyOf (STUArray l u count a) = ST $ \s -> case sizeofMutableByteArray# a of
  size -> case newByteArray# size s of
    (# s1, copy #) -> case copyMutableByteArray# a 0# copy 0# size s1 of
      s2 -> (# s2, STUArray l u count copy #)

freezeSTUArray, unsafeFreezeSTUArray :: STUArray s i e -> ST s (UArray i e)
freezeSTUArray a = copyOf a >>= unsafeFreezeSTUArray
unsafeFreezeSTUArray (STUArray l u count a) = ST $ \s -> case unsafeFreezeByteArray# a s of
  (# s', frozen #) -> (# s', UArray l u count frozen #)

thawSTUArray, unsafeThawSTUArray :: UArray i e -> ST s (STUArray s i e)
thawSTUArray a = unsafeThawSTUArray a >>= copyOf
unsafeThawSTUArray (UArray l u count a) = ST $ \s -> case unsafeThawByteArray# a s of
  (# s', thawed #) -> (# s', STUArray l u count thawed #)
