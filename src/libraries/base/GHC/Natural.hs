-- | The old home of 'Natural', with its conversions.
module GHC.Natural
  ( Natural, naturalToInteger, naturalFromInteger, naturalToWord, naturalToWordMaybe, wordToNatural, minusNaturalMaybe
  ) where

import Numeric.Natural

naturalToInteger :: Natural -> Integer
naturalToInteger = toInteger

naturalFromInteger :: Integer -> Natural
naturalFromInteger = fromInteger

naturalToWord :: Natural -> Word
naturalToWord = fromIntegral

naturalToWordMaybe :: Natural -> Maybe Word
naturalToWordMaybe n = if n <= wordToNatural maxBound then Just (naturalToWord n) else Nothing

wordToNatural :: Word -> Natural
wordToNatural = fromIntegral

minusNaturalMaybe :: Natural -> Natural -> Maybe Natural
minusNaturalMaybe a b = if a >= b then Just (a - b) else Nothing
