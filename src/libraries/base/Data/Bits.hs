{-# LANGUAGE MagicHash #-}
-- | Integers as strings of bits, in two's complement.
module Data.Bits
  ( Bits (..), FiniteBits (..), bitDefault, testBitDefault, popCountDefault, toIntegralSized
  ) where

import GHC.Base (Int (..), Word (..))
import GHC.Integer
import GHC.Prim
import GHC.Real (overflowError)

infixl 8 `shift`, `rotate`, `shiftL`, `shiftR`, `rotateL`, `rotateR`, `unsafeShiftL`, `unsafeShiftR`
infixl 7 .&.
infixl 6 `xor`
infixl 5 .|.

class Eq a => Bits a where
  (.&.), (.|.), xor :: a -> a -> a
  complement :: a -> a
  shift, shiftL, shiftR, unsafeShiftL, unsafeShiftR :: a -> Int -> a
  rotate, rotateL, rotateR :: a -> Int -> a
  zeroBits :: a
  bit :: Int -> a
  setBit, clearBit, complementBit :: a -> Int -> a
  testBit :: a -> Int -> Bool
  bitSizeMaybe :: a -> Maybe Int
  bitSize, popCount :: a -> Int
  isSigned :: a -> Bool

  shift x n = if n < 0 then shiftR x (negate n) else if n > 0 then shiftL x n else x
  shiftL x n = shift x n
  shiftR x n = shift x (negate n)
  unsafeShiftL x n = shiftL x n
  unsafeShiftR x n = shiftR x n
  rotate x n = if n < 0 then rotateR x (negate n) else if n > 0 then rotateL x n else x
  rotateL x n = rotate x n
  rotateR x n = rotate x (negate n)
  zeroBits = clearBit (bit 0) 0
  setBit x n = x .|. bit n
  clearBit x n = x .&. complement (bit n)
  complementBit x n = x `xor` bit n
  bitSize x = maybe (error "bitSize is undefined") id (bitSizeMaybe x)

class Bits a => FiniteBits a where
  finiteBitSize, countLeadingZeros, countTrailingZeros :: a -> Int

  countLeadingZeros x = length (takeWhile (not . testBit x) (reverse [0 .. finiteBitSize x - 1]))
  countTrailingZeros x = length (takeWhile (not . testBit x) [0 .. finiteBitSize x - 1])

bitDefault :: (Bits a, Num a) => Int -> a
bitDefault n = 1 `shiftL` n
{-# INLINE bitDefault #-}

testBitDefault :: (Bits a, Num a) => a -> Int -> Bool
testBitDefault x n = x .&. bit n /= 0
{-# INLINE testBitDefault #-}

popCountDefault :: (Bits a, Num a) => a -> Int
popCountDefault = go 0
  where go !count x = if x == 0 then count else go (count + 1) (x .&. (x - 1))

toIntegralSized :: (Integral a, Integral b, Bits a, Bits b) => a -> Maybe b
toIntegralSized x
  | wanted < 0 && not (isSigned converted) = Nothing
  | toInteger converted == wanted = Just converted
  | otherwise = Nothing
  where
    wanted = toInteger x
    converted = fromInteger wanted

-- | The second argument if a machine shift can take this count, the third if all bits go.
byCount :: Int -> a -> a -> a
byCount (I# n) shifted beyond
  | W# (int2Word# n) < 64 = shifted
  | I# n < 0 = overflowError
  | otherwise = beyond
{-# INLINE byCount #-}

toWord :: Int -> Word
toWord (I# x) = W# (int2Word# x)

toInt :: Word -> Int
toInt (W# x) = I# (word2Int# x)

instance Bits Word where
  W# x .&. W# y = W# (and# x y)
  W# x .|. W# y = W# (or# x y)
  xor (W# x) (W# y) = W# (xor# x y)
  complement (W# x) = W# (not# x)
  shiftL !x n = byCount n (unsafeShiftL x n) 0
  shiftR !x n = byCount n (unsafeShiftR x n) 0
  unsafeShiftL (W# x) (I# n) = W# (uncheckedShiftL# x n)
  unsafeShiftR (W# x) (I# n) = W# (uncheckedShiftRL# x n)
  rotate x n = unsafeShiftL x (n .&. 63) .|. unsafeShiftR x (negate n .&. 63)
  zeroBits = 0
  bit n = bitDefault n
  testBit x n = testBitDefault x n
  bitSizeMaybe _ = Just 64
  popCount (W# x) = toInt (W# (popCnt# x))
  isSigned _ = False
  {-# INLINE shiftL #-}
  {-# INLINE shiftR #-}

instance FiniteBits Word where
  finiteBitSize _ = 64
  countLeadingZeros (W# x) = toInt (W# (clz# x))
  countTrailingZeros (W# x) = toInt (W# (ctz# x))

instance Bits Int where
  I# x .&. I# y = I# (andI# x y)
  I# x .|. I# y = I# (orI# x y)
  xor (I# x) (I# y) = I# (xorI# x y)
  complement (I# x) = I# (notI# x)
  shiftL !x n = byCount n (unsafeShiftL x n) 0
  shiftR !x n = byCount n (unsafeShiftR x n) (unsafeShiftR x 63)
  unsafeShiftL (I# x) (I# n) = I# (uncheckedIShiftL# x n)
  unsafeShiftR (I# x) (I# n) = I# (uncheckedIShiftRA# x n)
  rotate x n = toInt (rotate (toWord x) n)
  zeroBits = 0
  bit n = bitDefault n
  testBit x n = testBitDefault x n
  bitSizeMaybe _ = Just 64
  popCount x = popCount (toWord x)
  isSigned _ = True
  {-# INLINE shiftL #-}
  {-# INLINE shiftR #-}

instance FiniteBits Int where
  finiteBitSize _ = 64
  countLeadingZeros x = countLeadingZeros (toWord x)
  countTrailingZeros x = countTrailingZeros (toWord x)

instance Bits Integer where
  (.&.) = integerAnd
  (.|.) = integerOr
  xor = integerXor
  complement = integerComplement
  shiftL x n = if n < 0 then overflowError else integerShiftL x n
  shiftR x n = if n < 0 then overflowError else integerShiftR x n
  rotate = shift
  zeroBits = 0
  bit = bitDefault
  testBit x n = n >= 0 && integerTestBit x n
  bitSizeMaybe _ = Nothing
  bitSize _ = errorWithoutStackTrace "Data.Bits.bitSize(Integer)"
  popCount = integerPopCount
  isSigned _ = True

instance Bits Bool where
  (.&.) = (&&)
  (.|.) = (||)
  xor = (/=)
  complement = not
  shift x n = x && n == 0
  rotate x _ = x
  bit n = n == 0
  testBit x n = x && n == 0
  bitSizeMaybe _ = Just 1
  popCount = fromEnum
  isSigned _ = False

instance FiniteBits Bool where
  finiteBitSize _ = 1
