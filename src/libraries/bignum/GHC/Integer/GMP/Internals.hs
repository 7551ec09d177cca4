{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}
-- | Integers, with the constructors and the number theory of integer-gmp.
module GHC.Integer.GMP.Internals
  (Integer (S#, Jp#, Jn#), BigNat (..), gcdInteger, lcmInteger, powModInteger, recipModInteger) where

import GHC.Base
import GHC.Num.BigNat
import GHC.Num.Integer

pattern S# :: Int# -> Integer
pattern S# n = IS n

pattern Jp#, Jn# :: BigNat -> Integer
pattern Jp# magnitude <- (positive -> Just magnitude)
  where
    Jp# magnitude = fromMagnitude magnitude
pattern Jn# magnitude <- (negative -> Just magnitude)
  where
    Jn# magnitude = negate (fromMagnitude magnitude)

positive, negative :: Integer -> Maybe BigNat
positive n = case n of { IP limbs -> Just (BN# limbs); _ -> Nothing }
negative n = case n of { IN limbs -> Just (BN# limbs); _ -> Nothing }

gcdInteger, lcmInteger :: Integer -> Integer -> Integer
gcdInteger = gcd
lcmInteger = lcm

-- | The base, the exponent and the modulus.
powModInteger :: Integer -> Integer -> Integer -> Integer
powModInteger base power modulus
  | power < 0 = powModInteger (recipModInteger base modulus) (negate power) modulus
  | otherwise = go (1 `mod` modulus) (base `mod` modulus) power
  where
    go !result !square left
      | left == 0 = result
      | otherwise = go (if odd left then result * square `mod` modulus else result) (square * square `mod` modulus)
          (left `quot` 2)

-- | 0 if there is no inverse.
recipModInteger :: Integer -> Integer -> Integer
recipModInteger n modulus = go modulus 0 (n `mod` modulus) 1
  where
    go divisor factor 0 _ = if divisor == 1 then factor `mod` modulus else 0
    go a x b !y = let (q, r) = a `quotRem` b in go b y r (x - q * y)
