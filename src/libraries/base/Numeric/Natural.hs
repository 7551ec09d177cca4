-- | Integers of any size that are never negative.
module Numeric.Natural (Natural) where

import Control.Exception (ArithException (Underflow), throw)
import Data.Bits
import GHC.Ix (Ix (..))

newtype Natural = Natural Integer
  deriving (Eq, Ord, Real, Integral, Ix)

instance Show Natural where
  showsPrec precedence (Natural n) = showsPrec precedence n

instance Read Natural where
  readsPrec precedence text = [(Natural n, rest) | (n, rest) <- readsPrec precedence text, n >= 0]

instance Num Natural where
  Natural a + Natural b = Natural (a + b)
  Natural a * Natural b = Natural (a * b)
  Natural a - Natural b = fromInteger (a - b)
  negate (Natural n) = fromInteger (negate n)
  abs n = n
  signum (Natural n) = Natural (signum n)
  fromInteger n = if n < 0 then throw Underflow else Natural n

instance Enum Natural where
  succ n = n + 1
  pred n = n - 1
  toEnum n
    | n < 0 = errorWithoutStackTrace "toEnum: unexpected negative Int"
    | otherwise = Natural (toInteger n)
  fromEnum (Natural n) = fromInteger n
  enumFrom (Natural a) = map Natural [a ..]
  enumFromTo (Natural a) (Natural b) = map Natural [a .. b]
  enumFromThen (Natural a) (Natural b) = map Natural (if b >= a then [a, b ..] else [a, b .. 0])
  enumFromThenTo (Natural a) (Natural b) (Natural c) = map Natural [a, b .. c]

instance Bits Natural where
  Natural a .&. Natural b = Natural (a .&. b)
  Natural a .|. Natural b = Natural (a .|. b)
  xor (Natural a) (Natural b) = Natural (xor a b)
  complement _ = errorWithoutStackTrace "Bits.complement: Natural complement undefined"
  shiftL (Natural a) n = Natural (shiftL a n)
  shiftR (Natural a) n = Natural (shiftR a n)
  rotate = shift
  zeroBits = Natural 0
  bit n = Natural (bit n)
  clearBit (Natural a) n = Natural (clearBit a n)
  testBit (Natural a) n = testBit a n
  bitSizeMaybe _ = Nothing
  bitSize _ = errorWithoutStackTrace "Data.Bits.bitSize(Natural)"
  popCount (Natural a) = popCount a
  isSigned _ = False
