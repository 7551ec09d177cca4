{-# LANGUAGE CPP, MagicHash, NoImplicitPrelude, UnboxedTuples #-}
-- | Strict text.
module Data.Text.Internal.Storage where

import Data.List (map, sum, uncons, (++))
import Data.Packed.Internal
import GHC.Base (Char (..), IO (..), Int (..))
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes
import GHC.Prim
import Text.Printf (PrintfArg (..), formatString)

#define PACKED Text
#define CONSTRUCTOR Text
#define WIDTH 4
#include "../../../../packed/Storage.inc"

instance Ord Text where
  compare a b = go 0
    where
      go i
        | i == size a || i == size b = compare (size a) (size b)
        | otherwise = compare (charAt a i) (charAt b i) <> go (i + 1)

instance PrintfArg Text where
  formatArg text = formatString [charAt text i | i <- [0 .. size text - 1]]

charAt :: Text -> Int -> Char
charAt (Text array (I# start) _) (I# i) = C# (indexWideCharArray# array (start +# i))

-- | A surrogate becomes the replacement character.
putChar :: Bytes -> Int -> Char -> IO ()
putChar (Bytes array) (I# at) c = case if isSurrogate (fromEnum c) then '\xFFFD' else c of
  C# code -> IO (\s -> case writeWideCharArray# array at code s of s' -> (# s', () #))
{-# INLINE putChar #-}

emptyError :: String -> a
emptyError function = errorWithoutStackTrace ("Data.Text." ++ function ++ ": empty input")

indexError :: Int -> Int -> a
indexError i _ = errorWithoutStackTrace $
  "Data.Text.Internal.Fusion.Common.index: " ++ if i < 0 then "Negative index" else "Index too large"
