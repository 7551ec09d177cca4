{-# LANGUAGE NoImplicitPrelude #-}

-- | Exact fractions.
module Data.Ratio (Ratio, Rational, (%), numerator, denominator, approxRational) where

import GHC.Base
import GHC.Num
import GHC.Real

-- | The simplest fraction within the given distance of a number.
approxRational :: RealFrac a => a -> a -> Rational
approxRational x distance
  | low > 0 = simplestBetween low high
  | high < 0 = negate (simplestBetween (negate high) (negate low))
  | otherwise = 0
  where
    low = toRational x - abs (toRational distance)
    high = toRational x + abs (toRational distance)

-- | Follows the continued fractions of two positive bounds for as long as they agree.
simplestBetween :: Rational -> Rational -> Rational
simplestBetween low high
  | whole == low = low
  | whole + 1 <= high = whole + 1
  | otherwise = whole + recip (simplestBetween (recip (high - whole)) (recip (low - whole)))
  where
    whole = fromInteger (floor low)
