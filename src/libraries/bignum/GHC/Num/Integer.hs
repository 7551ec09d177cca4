{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}
-- | Integers, with the constructors that they have in GHC.
module GHC.Num.Integer
  ( Integer (IS, IP, IN), integerLog2, integerLog2#, integerLogBase, integerLogBase#, module Arithmetic
  ) where

import GHC.Base
import GHC.Integer as Arithmetic
  ( integerAdd, integerDiv, integerFromInt, integerFromWord, integerGcd, integerIsNegative, integerMod, integerMul
  , integerNegate, integerQuot, integerQuotRem, integerRem, integerSub, integerToInt, integerToWord
  )
import qualified GHC.Integer
import GHC.Num.BigNat
import GHC.Types (Integer (..))

pattern IP, IN :: BigNat# -> Integer
pattern IP limbs <- (bigOfSign 1 -> Just (BN# limbs))
  where
    IP limbs = fromMagnitude (BN# limbs)
pattern IN limbs <- (bigOfSign (-1) -> Just (BN# limbs))
  where
    IN limbs = negate (fromMagnitude (BN# limbs))

bigOfSign :: Integer -> Integer -> Maybe BigNat
bigOfSign sign n@(IB _) | signum n == sign = Just (magnitudeOf n)
bigOfSign _ _ = Nothing

-- | Rounded down, and 0 unless the number is positive.
integerLog2 :: Integer -> Word
integerLog2 n = if n > 0 then fromIntegral (GHC.Integer.integerLog2 n) else 0

integerLogBase :: Integer -> Integer -> Word
integerLogBase base n
  | base <= 1 = errorWithoutStackTrace "integerLogBase: the base must be at least 2"
  | n < base = 0
  | otherwise = let low = 2 * integerLogBase (base * base) n in if n `quot` base ^ low >= base then low + 1 else low

integerLog2# :: Integer -> Word#
integerLog2# n = case integerLog2 n of W# result -> result

integerLogBase# :: Integer -> Integer -> Word#
integerLogBase# base n = case integerLogBase base n of W# result -> result
