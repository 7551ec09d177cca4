{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Conversions between the floating-point types and the exact ones.
module GHC.Float.Conversion
  ( float2Double, double2Float, int2Double, int2Float, double2Int, float2Int
  , integerToDouble, integerToFloat, doubleToRational, rationalToDouble, rationalToFloat
  , decodeDouble, encodeDouble, encodeSingle, truncateDouble
  ) where

import GHC.Base
import GHC.Integer
import GHC.Num
import GHC.Real
import GHC.Types

float2Double :: Float -> Double
float2Double (F# x) = D# (float2Double# x)

double2Float :: Double -> Float
double2Float (D# x) = F# (double2Float# x)

int2Double :: Int -> Double
int2Double (I# n) = D# (int2Double# n)

int2Float :: Int -> Float
int2Float (I# n) = F# (int2Float# n)

double2Int :: Double -> Int
double2Int (D# x) = I# (double2Int# x)

float2Int :: Float -> Int
float2Int (F# x) = I# (float2Int# x)

integerToDouble :: Integer -> Double
integerToDouble (IS n) = D# (int2Double# n)
integerToDouble (IB big) = D# (bigEncodeDouble# big 0#)
{-# INLINE integerToDouble #-}

integerToFloat :: Integer -> Float
integerToFloat (IS n) = F# (int2Float# n)
integerToFloat (IB big) = F# (bigEncodeFloat# big 0#)
{-# INLINE integerToFloat #-}

decodeDouble :: Double -> (Integer, Int)
decodeDouble (D# x) = case decodeDouble# x of (# mantissa, power #) -> (IS mantissa, I# power)

encodeDouble :: Integer -> Int -> Double
encodeDouble (IS n) (I# power) = D# (encodeDouble# n power)
encodeDouble (IB big) (I# power) = D# (bigEncodeDouble# big power)

encodeSingle :: Integer -> Int -> Float
encodeSingle (IS n) (I# power) = F# (encodeFloat# n power)
encodeSingle (IB big) (I# power) = F# (bigEncodeFloat# big power)

doubleToRational :: Double -> Rational
doubleToRational x = case decodeDouble x of
  (mantissa, power)
    | power >= 0 -> integerShiftL mantissa power :% 1
    | otherwise -> reduce mantissa (integerShiftL 1 (negate power))

-- | Whether a number lies strictly between a limit and its negation.
isWithin :: Int# -> Int# -> Bool
isWithin n limit = isTrue# (n <# limit) && isTrue# (n ># negateInt# limit)
{-# INLINE isWithin #-}

-- | Correctly rounded. When both parts convert exactly, so is the machine's division. A denominator of zero stands
-- for an infinity or NaN.
rationalToDouble :: Integer -> Integer -> Double
rationalToDouble (IS n) (IS d)
  | isWithin n 0x20000000000000# && isWithin d 0x20000000000000# = D# (int2Double# n /## int2Double# d)
rationalToDouble n (IS 0#) = case integerSign n of I# sign -> D# (int2Double# sign /## 0.0##)
rationalToDouble n d = D# (bigRatioToDouble# (integerToBig n) (integerToBig d))

rationalToFloat :: Integer -> Integer -> Float
rationalToFloat (IS n) (IS d)
  | isWithin n 0x1000000# && isWithin d 0x1000000# = F# (divideFloat# (int2Float# n) (int2Float# d))
rationalToFloat n d@(IS 0#) = double2Float (rationalToDouble n d)
rationalToFloat n d = F# (bigRatioToFloat# (integerToBig n) (integerToBig d))

-- | See Note [Cheap conversions].
truncateDouble :: Num a => Double# -> a
truncateDouble x
  | isTrue# (fabsDouble# x <## 9.0e18##) = fromInteger (IS (double2Int# x))
  | otherwise = fromInteger (largeToInteger x)
{-# INLINE truncateDouble #-}

-- | A number beyond 2^53 is whole.
largeToInteger :: Double# -> Integer
largeToInteger x = case decodeDouble (D# x) of (mantissa, power) -> integerShiftL mantissa power
{-# NOINLINE largeToInteger #-}
