{-# LANGUAGE CPP, MagicHash, NoImplicitPrelude, UnboxedTuples #-}
-- | A strict string of bytes.
module Data.ByteString.Internal.Storage where

import Data.List (map, sum, uncons, (++))
import Data.Packed.Internal
import GHC.Base (Char (..), IO (..), Int (..))
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes
import GHC.Prim
import GHC.Word (Word8 (..))

#define PACKED ByteString
#define CONSTRUCTOR BS
#define WIDTH 1
#define NEW_BYTES newPinnedBytes
#include "../../../../packed/Storage.inc"

instance Ord ByteString where
  compare a b = compare (compareStarts (min (size a) (size b)) a b) 0 <> compare (size a) (size b)

byteAt :: ByteString -> Int -> Word8
byteAt (BS array (I# start) _) (I# i) = W8# (indexWord8Array# array (start +# i))

charAt :: ByteString -> Int -> Char
charAt (BS array (I# start) _) (I# i) = C# (indexCharArray# array (start +# i))

-- | Each gives the offset after the item.
putByte :: Bytes -> Int -> Word8 -> IO Int
putByte bytes at byte = writeByte bytes at (fromIntegral byte) >> (return $! at + 1)

putChar :: Bytes -> Int -> Char -> IO Int
putChar bytes at c = writeByte bytes at (fromEnum c) >> (return $! at + 1)

-- Stepping, as "Data.Text.Internal.Storage" explains it.

widestItem :: Int
widestItem = 1

after, before, itemsBefore, afterFirst, beforeLast :: ByteString -> Int -> Int
after _ i = i + 1
before _ i = i - 1
itemsBefore _ i = i
afterFirst s count = max 0 (min count (size s))
beforeLast s count = size s - afterFirst s count

-- | Its array, which must not be changed, and where it starts in that.
startOf :: ByteString -> (Bytes, Int)
startOf (BS array start _) = case unsafeThawByteArray# array realWorld# of (# _, thawed #) -> (Bytes thawed, start)

-- | So that C can be given the address of a string.
newPinnedBytes :: Int -> IO Bytes
newPinnedBytes (I# count) =
  IO (\s -> case newAlignedPinnedByteArray# count 8# s of (# s', array #) -> (# s', Bytes array #))

emptyError :: String -> a
emptyError function = errorWithoutStackTrace ("Data.ByteString." ++ function ++ ": empty ByteString")

indexError :: Int -> Int -> a
indexError i count = errorWithoutStackTrace $ "Data.ByteString.index: " ++
  if i < 0 then "negative index: " ++ show i else "index too large: " ++ show i ++ ", length = " ++ show count
