{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The numeric instances of 'Double' and 'Float'.
module GHC.Float.Instances
  ( Double (..), Float (..), Floating (..), RealFloat (..), floatToDigits, module GHC.Float.Format
  , float2Double, double2Float, int2Double, int2Float, double2Int, float2Int
  ) where

import GHC.Base
import GHC.Enum
import GHC.Float.Class
import GHC.Float.Conversion
import GHC.Float.Format
import GHC.Num
import GHC.Real
import GHC.Show
import GHC.Types

-- Double

instance Num Double where
  D# x + D# y = D# (x +## y)
  D# x - D# y = D# (x -## y)
  D# x * D# y = D# (x *## y)
  negate (D# x) = D# (negateDouble# x)
  abs (D# x) = D# (fabsDouble# x)
  signum x = if x > 0 then 1 else if x < 0 then -1 else x
  fromInteger = integerToDouble
  fromMachineWord (W# n) = D# (word2Double# n)

instance Fractional Double where
  D# x / D# y = D# (x /## y)
  fromRational (n :% d) = rationalToDouble n d
  fromDouble x = x

instance Floating Double where
  pi = 3.141592653589793
  D# x ** D# y = D# (x **## y)
  exp (D# x) = D# (expDouble# x)
  log (D# x) = D# (logDouble# x)
  sqrt (D# x) = D# (sqrtDouble# x)
  sin (D# x) = D# (sinDouble# x)
  cos (D# x) = D# (cosDouble# x)
  tan (D# x) = D# (tanDouble# x)
  asin (D# x) = D# (asinDouble# x)
  acos (D# x) = D# (acosDouble# x)
  atan (D# x) = D# (atanDouble# x)
  sinh (D# x) = D# (sinhDouble# x)
  cosh (D# x) = D# (coshDouble# x)
  tanh (D# x) = D# (tanhDouble# x)
  asinh (D# x) = D# (asinhDouble# x)
  acosh (D# x) = D# (acoshDouble# x)
  atanh (D# x) = D# (atanhDouble# x)
  log1p (D# x) = D# (log1pDouble# x)
  expm1 (D# x) = D# (expm1Double# x)
  log1pexp = accurateLog1pexp
  log1mexp = accurateLog1mexp

instance Show Double where
  showsPrec precedence x = showSignedFloat showFloat precedence x

instance Enum Double where
  succ x = x + 1
  pred x = x - 1
  toEnum = int2Double
  fromEnum x = truncate x
  enumFrom x = numericEnumFrom x
  enumFromThen x next = numericEnumFromThen x next
  enumFromTo x limit = numericEnumFromTo x limit
  enumFromThenTo x next limit = numericEnumFromThenTo x next limit

instance Real Double where
  toRational = doubleToRational
  convertReal x = fromDouble x

instance RealFrac Double where
  properFraction x@(D# raw) = (truncateDouble raw, fractionalPart x)
  truncate (D# x) = truncateDouble x
  round (D# x) = truncateDouble (roundDouble# x)
  ceiling (D# x) = truncateDouble (ceilingDouble# x)
  floor (D# x) = truncateDouble (floorDouble# x)
  {-# INLINE truncate #-}
  {-# INLINE round #-}
  {-# INLINE ceiling #-}
  {-# INLINE floor #-}

instance RealFloat Double where
  floatRadix _ = 2
  floatDigits _ = 53
  floatRange _ = (-1021, 1024)
  decodeFloat = decodeDouble
  encodeFloat = encodeDouble
  isNaN x = x /= x
  isInfinite x = abs x > 1.7976931348623157e308
  isDenormalized x = x /= 0 && abs x < 2.2250738585072014e-308
  isNegativeZero x = x == 0 && 1 / x < 0
  isIEEE _ = True
  decimalDigits (D# x) = case doubleDigits# x of (# digits, place #) -> (splitDigits (I# digits) [], I# place)

-- Float. Every value is also a Double, so the operations that are exact go through that type.

instance Num Float where
  F# x + F# y = F# (plusFloat# x y)
  F# x - F# y = F# (minusFloat# x y)
  F# x * F# y = F# (timesFloat# x y)
  negate (F# x) = F# (negateFloat# x)
  abs (F# x) = F# (fabsFloat# x)
  signum x = if x > 0 then 1 else if x < 0 then -1 else x
  fromInteger = integerToFloat
  fromMachineWord (W# n) = F# (word2Float# n)

instance Fractional Float where
  F# x / F# y = F# (divideFloat# x y)
  fromRational (n :% d) = rationalToFloat n d
  fromDouble = double2Float

instance Floating Float where
  pi = 3.141592653589793
  F# x ** F# y = F# (powerFloat# x y)
  exp (F# x) = F# (expFloat# x)
  log (F# x) = F# (logFloat# x)
  sqrt (F# x) = F# (sqrtFloat# x)
  sin (F# x) = F# (sinFloat# x)
  cos (F# x) = F# (cosFloat# x)
  tan (F# x) = F# (tanFloat# x)
  asin (F# x) = F# (asinFloat# x)
  acos (F# x) = F# (acosFloat# x)
  atan (F# x) = F# (atanFloat# x)
  sinh (F# x) = F# (sinhFloat# x)
  cosh (F# x) = F# (coshFloat# x)
  tanh (F# x) = F# (tanhFloat# x)
  asinh (F# x) = F# (asinhFloat# x)
  acosh (F# x) = F# (acoshFloat# x)
  atanh (F# x) = F# (atanhFloat# x)
  log1p (F# x) = F# (log1pFloat# x)
  expm1 (F# x) = F# (expm1Float# x)
  log1pexp = accurateLog1pexp
  log1mexp = accurateLog1mexp

instance Show Float where
  showsPrec precedence x = showSignedFloat showFloat precedence x

instance Enum Float where
  succ x = x + 1
  pred x = x - 1
  toEnum = int2Float
  fromEnum x = truncate x
  enumFrom x = numericEnumFrom x
  enumFromThen x next = numericEnumFromThen x next
  enumFromTo x limit = numericEnumFromTo x limit
  enumFromThenTo x next limit = numericEnumFromThenTo x next limit

instance Real Float where
  toRational x = case decodeFloat x of (mantissa, power) -> fromInteger mantissa * 2 ^^ power
  convertReal x = fromDouble (float2Double x)

instance RealFrac Float where
  properFraction x = (truncate x, double2Float (fractionalPart (float2Double x)))
  truncate x = truncate (float2Double x)
  round x = round (float2Double x)
  ceiling x = ceiling (float2Double x)
  floor x = floor (float2Double x)
  {-# INLINE truncate #-}
  {-# INLINE round #-}
  {-# INLINE ceiling #-}
  {-# INLINE floor #-}

instance RealFloat Float where
  floatRadix _ = 2
  floatDigits _ = 24
  floatRange _ = (-125, 128)
  decodeFloat (F# x) = case decodeFloat_Int# x of (# mantissa, power #) -> (IS mantissa, I# power)
  encodeFloat = encodeSingle
  isNaN x = x /= x
  isInfinite x = isInfinite (float2Double x)
  isDenormalized x = x /= 0 && abs x < 1.17549435e-38
  isNegativeZero x = isNegativeZero (float2Double x)
  isIEEE _ = True
  decimalDigits (F# x) = case floatDigits# x of (# digits, place #) -> (splitDigits (I# digits) [], I# place)

fractionalPart :: Double -> Double
fractionalPart x = if x /= 0 && abs x < 9.0e18 then x - int2Double (double2Int x) else 0

splitDigits :: Int -> [Int] -> [Int]
splitDigits n lower
  | n < 10 = n : lower
  | otherwise = let !digit = remInt n 10 in splitDigits (quotInt n 10) (digit : lower)

-- | The plain formulas overflow or lose their digits at one end of the range.
accurateLog1pexp, accurateLog1mexp :: RealFloat a => a -> a
accurateLog1pexp x = if x > 18 then x + exp (negate x) else log1p (exp x)
accurateLog1mexp x = if x > negate (log 2) then log (negate (expm1 x)) else log1p (negate (exp x))
