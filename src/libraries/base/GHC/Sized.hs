-- | Arithmetic that the signed and the unsigned fixed-size integers share. See Sized.inc.
module GHC.Sized (exactly, lowBits, overflowError, overflows, rotateWithin) where

import Data.Bits
import GHC.Real (overflowError)

-- | Converts a number, or gives the second argument if it does not fit.
exactly :: (Integral a, Integral b) => a -> b -> b
exactly x failure = let y = fromIntegral x in if toInteger y == toInteger x then y else failure
{-# INLINE exactly #-}

-- | Whether a quotient does not fit. Its remainder still does.
overflows :: (Bits a, Bounded a, Num a) => a -> a -> Bool
overflows x y = isSigned x && y == -1 && x == minBound
{-# INLINE overflows #-}

lowBits :: (Bits a, Num a) => Int -> a -> a
lowBits count x = x .&. (bit count - 1)
{-# INLINE lowBits #-}

-- | Rotates the low bits of a machine word. Their number is a power of two; the bits above them
-- are left unspecified.
rotateWithin :: (Bits a, Num a) => Int -> a -> Int -> a
rotateWithin width x count = unsafeShiftL x n .|. lowBits n (shiftR x (width - n))
  where !n = count .&. (width - 1)
{-# INLINE rotateWithin #-}
