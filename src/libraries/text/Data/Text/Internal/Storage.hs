{-# LANGUAGE CPP, MagicHash, NoImplicitPrelude, UnboxedTuples #-}
-- | Strict text, in UTF-16 as in text 1.2, since packages read and hash its units.
module Data.Text.Internal.Storage where

import Data.List (map, sum, uncons, (++))
import Data.Packed.Internal
import Data.Text.Array (Array (..))
import GHC.Base (IO (..), Int (..), unsafeChr)
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes
import GHC.Prim
import Text.Printf (PrintfArg (..), formatString)

#define PACKED Text
#define CONSTRUCTOR Text
#define WIDTH 2
#include "../../../../packed/Storage.inc"

instance Ord Text where
  compare a b = go 0
    where
      go i
        | i == size a || i == size b = compare (size a) (size b)
        | otherwise = compare (charAt a i) (charAt b i) <> go (after a i)

instance PrintfArg Text where
  formatArg = formatString . characters

parts :: Text -> (Array, Int, Int)
parts (Text array start count) = (Array array, start, count)

fromParts :: Array -> Int -> Int -> Text
fromParts (Array array) = Text array

unitAt :: Text -> Int -> Int
unitAt (Text array (I# start) _) (I# i) = I# (word2Int# (indexWord16Array# array (start +# i)))

-- | Whether a unit is the first of a pair, and whether it is the second.
isHigh, isLow :: Int -> Bool
isHigh (I# unit) = I# (andI# unit 0xFC00#) == 0xD800
isLow (I# unit) = I# (andI# unit 0xFC00#) == 0xDC00

fromPair :: Int -> Int -> Char
fromPair high low = unsafeChr (0x10000 + (high - 0xD800) * 0x400 + low - 0xDC00)

charAt :: Text -> Int -> Char
charAt s i = let unit = unitAt s i in if isHigh unit then fromPair unit (unitAt s (i + 1)) else unsafeChr unit
{-# INLINE charAt #-}

putUnit :: Bytes -> Int -> Int -> IO Int
putUnit (Bytes array) (I# at) (I# unit) =
  IO (\s -> case writeInt16Array# array at unit s of s' -> (# s', I# (at +# 1#) #))

-- | Gives the offset after the character. A surrogate becomes the replacement character.
putChar :: Bytes -> Int -> Char -> IO Int
putChar bytes at c = if fromEnum c < 0xD800 then putUnit bytes at (fromEnum c) else putRare bytes at (fromEnum c)
{-# INLINE putChar #-}

putRare :: Bytes -> Int -> Int -> IO Int
putRare bytes at code
  | code < 0x10000 = putUnit bytes at (if isSurrogate code then 0xFFFD else code)
  | otherwise = case (code - 0x10000) `quotRem` 0x400 of
      (high, low) -> putUnit bytes at (0xD800 + high) >> putUnit bytes (at + 1) (0xDC00 + low)

-- Stepping

-- | In units.
widestItem :: Int
widestItem = 2

-- | From the offset of a character to that of the next one, and of the one before.
after, before :: Text -> Int -> Int
after s i = if isHigh (unitAt s i) then i + 2 else i + 1
before s i = if isLow (unitAt s (i - 1)) then i - 2 else i - 1
{-# INLINE after #-}

-- | How many characters lie before an offset.
itemsBefore :: Text -> Int -> Int
itemsBefore s end = go 0 0
  where
    go i !count = if i < end then go (after s i) (count + 1) else count

-- | The offset after the first so many characters, and that of the last so many, within the text.
afterFirst, beforeLast :: Text -> Int -> Int
afterFirst s count = if count >= size s then size s else go 0 count
  where
    go i left = if left > 0 && i < size s then go (after s i) (left - 1) else i
beforeLast s = go (size s)
  where
    go i left = if left > 0 && i > 0 then go (before s i) (left - 1) else i

emptyError :: String -> a
emptyError function = errorWithoutStackTrace ("Data.Text." ++ function ++ ": empty input")

indexError :: Int -> Int -> a
indexError i _ = errorWithoutStackTrace $
  "Data.Text.Internal.Fusion.Common.index: " ++ if i < 0 then "Negative index" else "Index too large"
