{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Division, ratios, and conversion between numeric types.
module GHC.Real
  ( Real (..), Integral (..), Fractional (..), RealFrac (..), Ratio (..), Rational
  , (%), numerator, denominator, reduce, ratioPrec, ratioPrec1, infinity, notANumber
  , fromIntegral, realToFrac, even, odd, (^), (^^), gcd, lcm, showSigned
  , numericEnumFrom, numericEnumFromThen, numericEnumFromTo, numericEnumFromThenTo
  , integralEnumFrom, integralEnumFromThen, integralEnumFromTo, integralEnumFromThenTo
  , divZeroError, overflowError, underflowError, ratioZeroDenominatorError
  ) where

import GHC.Base
import GHC.Enum
import GHC.Err
import GHC.Integer
import GHC.List
import GHC.Num
import GHC.Show
import GHC.Types

infixr 8 ^, ^^
infixl 7 /, `quot`, `rem`, `div`, `mod`, %, :%

-- Note [Cheap conversions]
-- The optimiser has no rewrite rules, so each conversion is written to collapse when it is inlined at known types.
-- 'fromIntegral' builds an 'IS' that the receiving 'fromInteger' takes apart again. 'realToFrac' is a double dispatch
-- on two methods that the Prelude does not export: 'convertReal' picks the form in which the source is exact, and
-- 'fromDouble' spares a floating target the trip through 'Rational'. 'convertIntegral' and 'fromMachineWord' do the same for a
-- word, which is then rounded to the nearest floating number, as under @ghc -O@, whereas a large 'Integer' is truncated.

class (Num a, Ord a) => Real a where
  toRational :: a -> Rational
  convertReal :: Fractional b => a -> b
  convertReal x = fromRational (toRational x)

class (Real a, Enum a) => Integral a where
  quot, rem, div, mod :: a -> a -> a
  quotRem, divMod :: a -> a -> (a, a)
  toInteger :: a -> Integer
  convertIntegral :: Num b => a -> b
  convertIntegral n = fromInteger (toInteger n)
  {-# INLINE convertIntegral #-}
  quot n d = case quotRem n d of (q, _) -> q
  rem n d = case quotRem n d of (_, r) -> r
  div n d = case divMod n d of (q, _) -> q
  mod n d = case divMod n d of (_, r) -> r
  divMod n d = case quotRem n d of
    (q, r) | signum r == negate (signum d) -> (q - 1, r + d)
    truncated -> truncated

class Num a => Fractional a where
  (/) :: a -> a -> a
  recip :: a -> a
  fromRational :: Rational -> a
  fromDouble :: Double -> a
  a / b = a * recip b
  recip a = 1 / a
  fromDouble x = fromRational (doubleToRational x)

foreign import link "GHC.Float.Conversion.doubleToRational" doubleToRational :: Double -> Rational

class (Real a, Fractional a) => RealFrac a where
  properFraction :: Integral b => a -> (b, a)
  truncate, round, ceiling, floor :: Integral b => a -> b
  truncate x = case properFraction x of (whole, _) -> whole
  ceiling x = case properFraction x of (whole, part) -> if part > 0 then whole + 1 else whole
  floor x = case properFraction x of (whole, part) -> if part < 0 then whole - 1 else whole
  round x = case properFraction x of
    (whole, part) ->
      let away = if part < 0 then whole - 1 else whole + 1
       in case compare (abs part) (1 / 2) of
            LT -> whole
            EQ -> if even whole then whole else away
            GT -> away

fromIntegral :: (Integral a, Num b) => a -> b
fromIntegral n = convertIntegral n
{-# INLINE fromIntegral #-}

realToFrac :: (Real a, Fractional b) => a -> b
realToFrac x = convertReal x
{-# INLINE realToFrac #-}

even, odd :: Integral a => a -> Bool
even n = n `rem` 2 == 0
odd n = n `rem` 2 /= 0
{-# INLINE even #-}
{-# INLINE odd #-}

(^) :: (Num a, Integral b) => a -> b -> a
x ^ n = case toInteger n of
  IS 2# -> x * x
  exponent -> power x exponent
{-# INLINE (^) #-}

-- | Repeated squaring. The order of the products decides how a floating result is rounded.
power :: Num a => a -> Integer -> a
power base (IS exponent)
  | isTrue# (exponent ># 0#) = start base exponent
  where
    start x 1# = x
    start x bits
      | isTrue# (andI# bits 1#) = continue (x * x) (half bits) x
      | otherwise = start (x * x) (half bits)
    continue x 1# acc = x * acc
    continue x bits acc
      | isTrue# (andI# bits 1#) = continue (x * x) (half bits) (x * acc)
      | otherwise = continue (x * x) (half bits) acc
    half bits = uncheckedIShiftRL# bits 1#
power base exponent
  | integerIsNegative exponent = errorWithoutStackTrace "Negative exponent"
  | exponent == 0 = 1
  | otherwise = hugePower (*) base exponent

-- | The same products, for an exponent of more than a word.
hugePower :: (a -> a -> a) -> a -> Integer -> a
hugePower times base exponent = start base 0
  where
    !top = integerLog2 exponent
    start x bit
      | bit == top = x
      | integerTestBit exponent bit = continue (times x x) (bit + 1) x
      | otherwise = start (times x x) (bit + 1)
    continue x bit acc
      | bit == top = times x acc
      | integerTestBit exponent bit = continue (times x x) (bit + 1) (times x acc)
      | otherwise = continue (times x x) (bit + 1) acc
{-# NOINLINE hugePower #-}

(^^) :: (Fractional a, Integral b) => a -> b -> a
x ^^ n = if n >= 0 then x ^ n else recip (x ^ negate n)

gcd :: Integral a => a -> a -> a
gcd a b = fromInteger (integerGcd (toInteger a) (toInteger b))
{-# INLINE gcd #-}

lcm :: Integral a => a -> a -> a
lcm a b = if b == 0 || a == 0 then 0 else abs ((a `quot` gcd a b) * b)

showSigned :: Real a => (a -> ShowS) -> Int -> a -> ShowS
showSigned showPositive precedence x
  | x < 0 = showParen (precedence > 6) (showChar '-' . showPositive (negate x))
  | otherwise = showPositive x

-- Whole numbers. A divisor of -1 is set apart because the machine traps on the most negative dividend.

instance Real Int where
  toRational n = integerFromInt n :% 1
  convertReal n = fromIntegral n

instance Integral Int where
  toInteger = integerFromInt
  quot a b = if b == 0 then divZeroError else if b == -1 then checkedNegate a else quotInt a b
  rem a b = if b == 0 then divZeroError else if b == -1 then a `seq` 0 else remInt a b
  div a b = if b == 0 then divZeroError else if b == -1 then checkedNegate a else divInt a b
  mod a b = if b == 0 then divZeroError else if b == -1 then a `seq` 0 else modInt a b
  quotRem !a b
    | b == 0 = divZeroError
    | b == -1 = (checkedNegate a, 0)
    | otherwise = let { !q = quotInt a b; !r = a - q * b } in (q, r)
  divMod !a b
    | b == 0 = divZeroError
    | b == -1 = (checkedNegate a, 0)
    | otherwise = let { !q = divInt a b; !r = a - q * b } in (q, r)
  {-# INLINE quot #-}
  {-# INLINE rem #-}
  {-# INLINE div #-}
  {-# INLINE mod #-}
  {-# INLINE quotRem #-}
  {-# INLINE divMod #-}

checkedNegate :: Int -> Int
checkedNegate n = if n == minInt then overflowError else negate n

instance Real Word where
  toRational n = integerFromWord n :% 1

instance Integral Word where
  convertIntegral n = fromMachineWord n
  toInteger = integerFromWord
  quot (W# a) d@(W# b) = if d == 0 then divZeroError else W# (quotWord# a b)
  rem (W# a) d@(W# b) = if d == 0 then divZeroError else W# (remWord# a b)
  div a b = quot a b
  mod a b = rem a b
  quotRem a b = let { !q = quot a b; !r = a - q * b } in (q, r)
  divMod a b = quotRem a b

instance Real Integer where
  toRational n = n :% 1

instance Integral Integer where
  toInteger n = n
  quot = integerQuot
  rem = integerRem
  div = integerDiv
  mod = integerMod
  quotRem = integerQuotRem
  divMod = integerDivMod

-- Ratios

-- | In lowest terms, with a positive denominator.
data Ratio a = !a :% !a
  deriving (Eq)

type Rational = Ratio Integer

ratioPrec, ratioPrec1 :: Int
ratioPrec = 7
ratioPrec1 = 8

infinity, notANumber :: Rational
infinity = 1 :% 0
notANumber = 0 :% 0

(%) :: Integral a => a -> a -> Ratio a
n % d = reduce (n * signum d) (abs d)

-- | The denominator must not be negative.
reduce :: Integral a => a -> a -> Ratio a
reduce n d
  | d == 0 = ratioZeroDenominatorError
  | otherwise = let !common = gcd n d in if common == 1 then n :% d else (n `quot` common) :% (d `quot` common)

numerator, denominator :: Ratio a -> a
numerator (n :% _) = n
denominator (_ :% d) = d

instance Integral a => Ord (Ratio a) where
  compare (a :% b) (c :% d) = compare (a * d) (c * b)

instance Integral a => Num (Ratio a) where
  (a :% b) + (c :% d) = reduce (a * d + c * b) (b * d)
  (a :% b) - (c :% d) = reduce (a * d - c * b) (b * d)
  (a :% b) * (c :% d) = reduce (a * c) (b * d)
  negate (n :% d) = negate n :% d
  abs (n :% d) = abs n :% d
  signum (n :% _) = signum n :% 1
  fromInteger n = fromInteger n :% 1

instance Integral a => Fractional (Ratio a) where
  (a :% b) / (c :% d) = (a * d) % (b * c)
  recip (n :% d)
    | n == 0 = ratioZeroDenominatorError
    | n < 0 = negate d :% negate n
    | otherwise = d :% n
  fromRational (n :% d) = fromInteger n % fromInteger d

instance Integral a => Real (Ratio a) where
  toRational (n :% d) = toInteger n :% toInteger d

instance Integral a => RealFrac (Ratio a) where
  properFraction (n :% d) = case quotRem n d of (q, r) -> (fromIntegral q, r :% d)

instance Show a => Show (Ratio a) where
  showsPrec precedence (n :% d) =
    showParen (precedence > ratioPrec) (showsPrec ratioPrec1 n . showString " % " . showsPrec ratioPrec1 d)

instance Integral a => Enum (Ratio a) where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n :% 1
  fromEnum x = fromInteger (truncate x)
  enumFrom = numericEnumFrom
  enumFromThen = numericEnumFromThen
  enumFromTo = numericEnumFromTo
  enumFromThenTo = numericEnumFromThenTo

-- Enumerations for numeric instances. Each element is worked out from the first, so rounding errors do not add up.

numericEnumFrom :: Fractional a => a -> [a]
numericEnumFrom first = go 0
  where
    go !count = let !x = first + count in x : go (count + 1)

numericEnumFromThen :: Fractional a => a -> a -> [a]
numericEnumFromThen first second = go 0
  where
    step = second - first
    go !count = let !x = first + count * step in x : go (count + 1)

numericEnumFromTo :: (Ord a, Fractional a) => a -> a -> [a]
numericEnumFromTo first limit = let !end = limit + 1 / 2 in takeWhile (<= end) (numericEnumFrom first)

numericEnumFromThenTo :: (Ord a, Fractional a) => a -> a -> a -> [a]
numericEnumFromThenTo first second limit = takeWhile within (numericEnumFromThen first second)
  where
    !end = limit + (second - first) / 2
    within x = if second >= first then x <= end else x >= end

integralEnumFrom :: (Integral a, Bounded a) => a -> [a]
integralEnumFrom first = integralEnumFromTo first maxBound

integralEnumFromThen :: (Integral a, Bounded a) => a -> a -> [a]
integralEnumFromThen first second = integralEnumFromThenTo first second (if second >= first then maxBound else minBound)

integralEnumFromTo :: Integral a => a -> a -> [a]
integralEnumFromTo first limit = map fromInteger [toInteger first .. toInteger limit]

integralEnumFromThenTo :: Integral a => a -> a -> a -> [a]
integralEnumFromThenTo first second limit = map fromInteger [toInteger first, toInteger second .. toInteger limit]
