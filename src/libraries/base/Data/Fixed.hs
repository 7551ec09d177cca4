-- | Numbers with a fixed number of places, and division that works on any real number.
module Data.Fixed
  ( div', mod', divMod', Fixed (..), HasResolution (..), showFixed
  , E0, Uni, E1, Deci, E2, Centi, E3, Milli, E6, Micro, E9, Nano, E12, Pico
  ) where

import Data.List (dropWhileEnd)
import Data.Ratio ((%))
import Numeric (readFloat)

div' :: (Real a, Integral b) => a -> a -> b
div' n d = floor (toRational n / toRational d)

divMod' :: (Real a, Integral b) => a -> a -> (b, a)
divMod' n d = let whole = div' n d in (whole, n - fromIntegral whole * d)

mod' :: Real a => a -> a -> a
mod' n d = n - fromInteger (div' n d) * d

-- | It counts steps, of which 'resolution' make one.
newtype Fixed a = MkFixed Integer
  deriving (Eq, Ord)

class HasResolution a where
  resolution :: p a -> Integer

instance Enum (Fixed a) where
  succ (MkFixed n) = MkFixed (n + 1)
  pred (MkFixed n) = MkFixed (n - 1)
  toEnum = MkFixed . toInteger
  fromEnum (MkFixed n) = fromInteger n
  enumFrom (MkFixed from) = map MkFixed [from ..]
  enumFromThen (MkFixed from) (MkFixed next) = map MkFixed [from, next ..]
  enumFromTo (MkFixed from) (MkFixed to) = map MkFixed [from .. to]
  enumFromThenTo (MkFixed from) (MkFixed next) (MkFixed to) = map MkFixed [from, next .. to]

-- | Given the resolution of the result.
withResolution :: HasResolution a => (Integer -> Integer) -> Fixed a
withResolution steps = let result = MkFixed (steps (resolution result)) in result

instance HasResolution a => Num (Fixed a) where
  MkFixed a + MkFixed b = MkFixed (a + b)
  MkFixed a - MkFixed b = MkFixed (a - b)
  MkFixed a * MkFixed b = withResolution (a * b `div`)
  negate (MkFixed a) = MkFixed (negate a)
  abs (MkFixed a) = MkFixed (abs a)
  signum (MkFixed a) = fromInteger (signum a)
  fromInteger n = withResolution (* n)

instance HasResolution a => Real (Fixed a) where
  toRational x@(MkFixed a) = a % resolution x

instance HasResolution a => Fractional (Fixed a) where
  MkFixed a / MkFixed b = withResolution (\one -> a * one `div` b)
  fromRational r = withResolution (\one -> floor (r * fromInteger one))

instance HasResolution a => RealFrac (Fixed a) where
  properFraction x = let whole = truncate (toRational x) in (whole, x - fromIntegral whole)

-- | The flag drops the zeros at the end.
showFixed :: HasResolution a => Bool -> Fixed a -> String
showFixed trims x@(MkFixed n)
  | n < 0 = '-' : showFixed trims (negate x)
  | otherwise = show whole ++ if null digits then "" else '.' : digits
  where
    one = resolution x
    (whole, part) = n `divMod` one
    places = max 1 (length (takeWhile (< one) (iterate (* 10) 1)))
    padded = tail (show (10 ^ places + (part * 10 ^ places + one - 1) `div` one))
    digits = if trims then dropWhileEnd (== '0') padded else padded

instance HasResolution a => Show (Fixed a) where
  showsPrec precedence x = showParen (precedence > 6 && x < 0) (showString (showFixed False x))

instance HasResolution a => Read (Fixed a) where
  readsPrec _ = readParen False $ \text -> case lex text of
    [("-", after)] -> [(negate x, rest) | (x, rest) <- unsigned after]
    _ -> unsigned text
    where
      unsigned text = [(fromRational x, rest) | (token, rest) <- lex text, (x, "") <- readFloat token]

data E0
data E1
data E2
data E3
data E6
data E9
data E12

instance HasResolution E0 where resolution _ = 1
instance HasResolution E1 where resolution _ = 10
instance HasResolution E2 where resolution _ = 100
instance HasResolution E3 where resolution _ = 1000
instance HasResolution E6 where resolution _ = 1000000
instance HasResolution E9 where resolution _ = 1000000000
instance HasResolution E12 where resolution _ = 1000000000000

type Uni = Fixed E0
type Deci = Fixed E1
type Centi = Fixed E2
type Milli = Fixed E3
type Micro = Fixed E6
type Nano = Fixed E9
type Pico = Fixed E12
