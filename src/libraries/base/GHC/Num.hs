{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The 'Num' class, with its instances for the whole numbers.
module GHC.Num (Num (..), Integer, subtract) where

import GHC.Base
import GHC.Integer
import GHC.Types

infixl 7 *
infixl 6 +, -

class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a
  fromMachineWord :: Word -> a  -- See Note [Cheap conversions].
  fromMachineWord n = fromInteger (integerFromWord n)
  {-# INLINE fromMachineWord #-}
  a - b = a + negate b
  negate a = fromInteger (IS 0#) - a

subtract :: Num a => a -> a -> a
subtract a b = b - a
{-# INLINE subtract #-}

instance Num Int where
  I# a + I# b = I# (a +# b)
  I# a - I# b = I# (a -# b)
  I# a * I# b = I# (a *# b)
  negate (I# a) = I# (negateInt# a)
  abs (I# a) = I# (if isTrue# (a <# 0#) then negateInt# a else a)
  signum (I# a) = I# ((a ># 0#) -# (a <# 0#))
  fromInteger = integerToInt
  fromMachineWord (W# n) = I# (word2Int# n)

instance Num Word where
  W# a + W# b = W# (plusWord# a b)
  W# a - W# b = W# (minusWord# a b)
  W# a * W# b = W# (timesWord# a b)
  negate (W# a) = W# (minusWord# 0## a)
  abs a = a
  signum (W# a) = W# (int2Word# (neWord# a 0##))
  fromInteger = integerToWord
  fromMachineWord n = n

instance Num Integer where
  (+) = integerAdd
  (-) = integerSub
  (*) = integerMul
  negate = integerNegate
  abs n = if integerIsNegative n then integerNegate n else n
  signum n = integerFromInt (integerSign n)
  fromInteger n = n
