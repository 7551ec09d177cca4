{-# LANGUAGE NoImplicitPrelude #-}

-- | The classes of floating-point numbers.
module GHC.Float.Class (Floating (..), RealFloat (..), floatToDigits) where

import GHC.Base
import GHC.Num
import GHC.Real

infixr 8 **

class Fractional a => Floating a where
  pi :: a
  exp, log, sqrt :: a -> a
  (**), logBase :: a -> a -> a
  sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh :: a -> a
  log1p, expm1, log1pexp, log1mexp :: a -> a
  x ** y = exp (log x * y)
  logBase base x = log x / log base
  sqrt x = x ** 0.5
  tan x = sin x / cos x
  tanh x = sinh x / cosh x
  log1p x = log (1 + x)
  expm1 x = exp x - 1
  log1pexp x = log1p (exp x)
  log1mexp x = log1p (negate (exp x))

class (RealFrac a, Floating a) => RealFloat a where
  floatRadix :: a -> Integer
  floatDigits :: a -> Int
  floatRange :: a -> (Int, Int)
  decodeFloat :: a -> (Integer, Int)
  encodeFloat :: Integer -> Int -> a
  exponent :: a -> Int
  significand :: a -> a
  scaleFloat :: Int -> a -> a
  isNaN, isInfinite, isDenormalized, isNegativeZero, isIEEE :: a -> Bool
  atan2 :: a -> a -> a

  -- | 'floatToDigits' in base 10 for a positive number. The Prelude does not export it.
  decimalDigits :: a -> ([Int], Int)

  exponent x = case decodeFloat x of (mantissa, power) -> if mantissa == 0 then 0 else power + floatDigits x
  significand x = case decodeFloat x of (mantissa, _) -> encodeFloat mantissa (negate (floatDigits x))
  scaleFloat count x
    | count == 0 || x == 0 || isNaN x || isInfinite x = x
    | otherwise = case decodeFloat x of
        (mantissa, power) -> encodeFloat mantissa (power + max (negate reach) (min reach count))
    where
      reach = case floatRange x of (low, high) -> high - low + 4 * floatDigits x
  atan2 y x
    | x > 0 = atan (y / x)
    | isNaN x || isNaN y = x + y
    | y == 0 && x == 0 && not (isNegativeZero x) = y
    | y < 0 || isNegativeZero y = negate (atan2 (negate y) x)
    | y == 0 = pi
    | x == 0 = pi / 2
    | otherwise = pi + atan (y / x)
  decimalDigits x = shortestDigits 10 x

-- | The fewest digits that tell a number that is not negative from its neighbours, and the power of the base by
-- which @0.digits@ is multiplied.
floatToDigits :: RealFloat a => Integer -> a -> ([Int], Int)
floatToDigits base x
  | x == 0 = ([0], 0)
  | base == 10 = decimalDigits x
  | otherwise = shortestDigits base x

shortestDigits :: RealFloat a => Integer -> a -> ([Int], Int)
shortestDigits base x = (generate (value / scale) (below / scale) (above / scale), place)
  where
    value = toRational x
    radix = fromInteger (floatRadix x) :: Rational
    step = fromInteger base :: Rational
    (mantissa, power) = decodeFloat x
    leastPower = case floatRange x of (low, _) -> low - floatDigits x
    -- Half the gap to each neighbour. The lower one is nearer when the number is a power of the radix.
    above = radix ^^ max power leastPower / 2
    below = if power > leastPower && mantissa == floatRadix x ^ (floatDigits x - 1) then above / radix else above
    (place, scale) = enclose 0 1
    enclose :: Int -> Rational -> (Int, Rational)
    enclose k size
      | value + above > size = enclose (k + 1) (size * step)
      | value + above <= size / step = enclose (k - 1) (size / step)
      | otherwise = (k, size)
    generate :: Rational -> Rational -> Rational -> [Int]
    generate remainder low high
      | mayStop && not (mayRoundUp && 2 * rest >= 1) = [digit]
      | mayRoundUp = [digit + 1]
      | otherwise = digit : generate rest (low * step) (high * step)
      where
        (digit, rest) = properFraction (remainder * step)
        mayStop = rest < low * step
        mayRoundUp = rest + high * step > 1
