{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}
-- | Natural numbers, with the constructors that they have in GHC.
module GHC.Num.Natural (Natural (NS, NB), naturalLog2, naturalLog2#, naturalToWord, naturalToWordMaybe) where

import GHC.Base
import GHC.Natural
import GHC.Num.BigNat
import GHC.Num.Integer

pattern NS :: Word# -> Natural
pattern NS word <- (naturalToWordMaybe -> Just (W# word))
  where
    NS word = fromIntegral (W# word)

pattern NB :: BigNat# -> Natural
pattern NB limbs <- (bigNatural -> Just (BN# limbs))
  where
    NB limbs = fromInteger (fromMagnitude (BN# limbs))

bigNatural :: Natural -> Maybe BigNat
bigNatural n = maybe (Just (magnitudeOf (toInteger n))) (const Nothing) (naturalToWordMaybe n)

naturalLog2 :: Natural -> Word
naturalLog2 = integerLog2 . toInteger

naturalLog2# :: Natural -> Word#
naturalLog2# n = integerLog2# (toInteger n)
