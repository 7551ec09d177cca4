-- | Between characters and numbers, with no check of range.
module Data.Text.Internal.Unsafe.Char (ord, unsafeChr, unsafeChr8, unsafeChr32, unsafeWrite) where

import Control.Monad.ST (ST)
import Data.Char (ord)
import qualified Data.Text.Array as Array
import Data.Word
import qualified GHC.Base

unsafeChr :: Word16 -> Char
unsafeChr = GHC.Base.unsafeChr . fromIntegral

unsafeChr8 :: Word8 -> Char
unsafeChr8 = GHC.Base.unsafeChr . fromIntegral

unsafeChr32 :: Word32 -> Char
unsafeChr32 = GHC.Base.unsafeChr . fromIntegral

-- | Gives the number of units written.
unsafeWrite :: Array.MArray s -> Int -> Char -> ST s Int
unsafeWrite array at c
  | ord c < 0x10000 = 1 <$ put at (ord c)
  | otherwise = 2 <$ (put at (0xD800 + high) >> put (at + 1) (0xDC00 + low))
  where
    (high, low) = (ord c - 0x10000) `quotRem` 0x400
    put i = Array.unsafeWrite array i . fromIntegral
