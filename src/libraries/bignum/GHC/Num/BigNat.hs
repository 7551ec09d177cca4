{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | The magnitude of a big integer: its words, least significant first.
module GHC.Num.BigNat (BigNat (..), BigNat#, bigNatSize, magnitudeOf, fromMagnitude) where

import Data.Bits (shiftL)
import GHC.Base
import GHC.Integer (integerToBig)
import GHC.ST

type BigNat# = ByteArray#

data BigNat = BN# {unBigNat :: BigNat#}

instance Eq BigNat where
  a == b = fromMagnitude a == fromMagnitude b

instance Ord BigNat where
  compare a b = compare (fromMagnitude a) (fromMagnitude b)

bigNatSize :: BigNat# -> Word
bigNatSize limbs = fromIntegral (I# (sizeofByteArray# limbs) `quot` 8)

magnitudeOf :: Integer -> BigNat
magnitudeOf n = case integerToBig n of
  big -> case 8 * abs (I# (indexIntArray# big 0#)) of
    I# size -> runST $ ST $ \s -> case newByteArray# size s of
      (# s', limbs #) -> case unsafeFreezeByteArray# limbs (copyByteArray# big 8# limbs 0# size s') of
        (# s'', frozen #) -> (# s'', BN# frozen #)

fromMagnitude :: BigNat -> Integer
fromMagnitude (BN# limbs) = go 0 (fromIntegral (bigNatSize limbs))
  where
    go from@(I# at) count
      | count == 0 = 0
      | count == 1 = toInteger (W# (indexWordArray# limbs at))
      | otherwise = let half = count `quot` 2 in go from half + go (from + half) (count - half) `shiftL` (64 * half)
