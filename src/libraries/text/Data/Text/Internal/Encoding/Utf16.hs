-- | Characters as 16-bit units.
module Data.Text.Internal.Encoding.Utf16 (chr2, validate1, validate2) where

import Data.Text.Internal.Storage (fromPair, isHigh, isLow)
import Data.Word (Word16)

chr2 :: Word16 -> Word16 -> Char
chr2 high low = fromPair (fromIntegral high) (fromIntegral low)

validate1 :: Word16 -> Bool
validate1 unit = not (isHigh (fromIntegral unit) || isLow (fromIntegral unit))

validate2 :: Word16 -> Word16 -> Bool
validate2 high low = isHigh (fromIntegral high) && isLow (fromIntegral low)
