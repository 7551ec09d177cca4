{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Integers of any size. Each operation tries machine arithmetic, and calls GMP when that would overflow.
module GHC.Integer
  ( Integer, integerFromInt, integerFromWord, integerToInt, integerToWord, integerToBig, integerFromBig
  , integerAdd, integerSub, integerMul, integerNegate, integerSign, integerIsNegative
  , integerQuot, integerRem, integerDiv, integerMod, integerQuotRem, integerDivMod, integerGcd
  , integerAnd, integerOr, integerXor, integerComplement, integerShiftL, integerShiftR
  , integerTestBit, integerPopCount, integerLog2, integerFromDigits, integerShows
  , plusInteger, minusInteger, timesInteger, negateInteger, quotInteger, remInteger, divInteger, modInteger
  , quotRemInteger, divModInteger, smallInteger
  ) where

import GHC.Base
import GHC.Err
import GHC.Types

-- Conversions

integerFromInt :: Int -> Integer
integerFromInt (I# n) = IS n
{-# INLINE integerFromInt #-}

integerFromWord :: Word -> Integer
integerFromWord (W# w) = if isTrue# (word2Int# w >=# 0#) then IS (word2Int# w) else IB (bigFromWord# w)
{-# INLINE integerFromWord #-}

-- | Keeps the low 64 bits.
integerToInt :: Integer -> Int
integerToInt (IS n) = I# n
integerToInt (IB big) = I# (bigToInt# big)
{-# INLINE integerToInt #-}

integerToWord :: Integer -> Word
integerToWord n = case integerToInt n of I# low -> W# (int2Word# low)
{-# INLINE integerToWord #-}

integerToBig :: Integer -> ByteArray#
integerToBig (IS n) = bigFromInt# n
integerToBig (IB big) = big

integerFromBig :: ByteArray# -> Integer
integerFromBig big = case indexIntArray# big 0# of
  0# -> IS 0#
  1# | isTrue# (indexIntArray# big 1# ># 0#) -> IS (indexIntArray# big 1#)
  -1# | isTrue# (negateInt# (indexIntArray# big 1#) <# 0#) -> IS (negateInt# (indexIntArray# big 1#))
  _ -> IB big

-- A big number is a count of limbs, which has the number's sign, and then the limbs of its magnitude.

bigSign# :: ByteArray# -> Int#
bigSign# big = case indexIntArray# big 0# of count -> (count ># 0#) -# (count <# 0#)

-- | The low 64 bits, in two's complement.
bigToInt# :: ByteArray# -> Int#
bigToInt# big = bigSign# big *# indexIntArray# big 1#

-- Comparison. A big number lies beyond every small one, on the side of its sign.

instance Eq Integer where
  IS a == IS b = isTrue# (a ==# b)
  a == b = isTrue# (compareMixed a b ==# 0#)
  IS a /= IS b = isTrue# (a /=# b)
  a /= b = isTrue# (compareMixed a b /=# 0#)

instance Ord Integer where
  compare (IS a) (IS b) = compare (I# a) (I# b)
  compare a b = compare (I# (compareMixed a b)) (I# 0#)
  IS a < IS b = isTrue# (a <# b)
  a < b = isTrue# (compareMixed a b <# 0#)
  IS a <= IS b = isTrue# (a <=# b)
  a <= b = isTrue# (compareMixed a b <=# 0#)
  IS a > IS b = isTrue# (a ># b)
  a > b = isTrue# (compareMixed a b ># 0#)
  IS a >= IS b = isTrue# (a >=# b)
  a >= b = isTrue# (compareMixed a b >=# 0#)

compareMixed :: Integer -> Integer -> Int#
compareMixed (IB a) (IB b) = bigCompare# a b
compareMixed (IB a) (IS _) = bigSign# a
compareMixed (IS _) (IB b) = negateInt# (bigSign# b)
compareMixed (IS a) (IS b) = (a ># b) -# (a <# b)
{-# NOINLINE compareMixed #-}

integerSign :: Integer -> Int
integerSign (IS n) = I# ((n ># 0#) -# (n <# 0#))
integerSign (IB big) = I# (bigSign# big)

integerIsNegative :: Integer -> Bool
integerIsNegative (IS n) = isTrue# (n <# 0#)
integerIsNegative (IB big) = isTrue# (bigSign# big <# 0#)

-- Arithmetic

integerAdd, integerSub, integerMul :: Integer -> Integer -> Integer
integerAdd (IS a) (IS b) = case addIntC# a b of
  (# total, 0# #) -> IS total
  _ -> IB (bigAdd# (bigFromInt# a) (bigFromInt# b))
integerAdd a b = integerFromBig (bigAdd# (integerToBig a) (integerToBig b))
integerSub (IS a) (IS b) = case subIntC# a b of
  (# difference, 0# #) -> IS difference
  _ -> IB (bigSubtract# (bigFromInt# a) (bigFromInt# b))
integerSub a b = integerFromBig (bigSubtract# (integerToBig a) (integerToBig b))
integerMul (IS a) (IS b) = case mulIntC# a b of
  (# result, 0# #) -> IS result
  _ -> IB (bigMultiply# (bigFromInt# a) (bigFromInt# b))
integerMul a b = integerFromBig (bigMultiply# (integerToBig a) (integerToBig b))

integerNegate :: Integer -> Integer
integerNegate (IS n) | isTrue# (n /=# (-0x8000000000000000#)) = IS (negateInt# n)
integerNegate n = integerFromBig (bigNegate# (integerToBig n))

-- | Whether a machine division by this number always has a result: it is neither 0 nor -1.
isSafeDivisor :: Int# -> Bool
isSafeDivisor d = isTrue# (gtWord# (int2Word# (d +# 1#)) 1##)
{-# INLINE isSafeDivisor #-}

integerQuot, integerRem, integerDiv, integerMod :: Integer -> Integer -> Integer
integerQuot (IS a) (IS b) | isSafeDivisor b = IS (quotInt# a b)
integerQuot _ (IS 0#) = divZeroError
integerQuot a b = integerFromBig (bigQuot# (integerToBig a) (integerToBig b))
integerRem (IS a) (IS b) | isSafeDivisor b = IS (remInt# a b)
integerRem _ (IS 0#) = divZeroError
integerRem a b = integerFromBig (bigRem# (integerToBig a) (integerToBig b))
integerDiv (IS a) (IS b) | isSafeDivisor b = IS (divInt# a b)
integerDiv _ (IS 0#) = divZeroError
integerDiv a b = integerFromBig (bigDiv# (integerToBig a) (integerToBig b))
integerMod (IS a) (IS b) | isSafeDivisor b = IS (modInt# a b)
integerMod _ (IS 0#) = divZeroError
integerMod a b = integerFromBig (bigMod# (integerToBig a) (integerToBig b))

integerQuotRem, integerDivMod :: Integer -> Integer -> (Integer, Integer)
integerQuotRem (IS a) (IS b) | isSafeDivisor b = case quotInt# a b of q -> smallPair q (a -# q *# b)
integerQuotRem _ (IS 0#) = divZeroError
integerQuotRem a b = case bigQuotRem# (integerToBig a) (integerToBig b) of (# q, r #) -> bigPair q r
integerDivMod (IS a) (IS b) | isSafeDivisor b = case divInt# a b of q -> smallPair q (a -# q *# b)
integerDivMod _ (IS 0#) = divZeroError
integerDivMod a b = case bigDivMod# (integerToBig a) (integerToBig b) of (# q, r #) -> bigPair q r

smallPair :: Int# -> Int# -> (Integer, Integer)
smallPair a b = (IS a, IS b)
{-# INLINE smallPair #-}

bigPair :: ByteArray# -> ByteArray# -> (Integer, Integer)
bigPair a b = let { !first = integerFromBig a; !second = integerFromBig b } in (first, second)

-- | The one result of small numbers that is not small is 2^63, which wraps to a negative number.
integerGcd :: Integer -> Integer -> Integer
integerGcd (IS a) (IS b) = integerFromWord (W# (int2Word# (gcdInt# a b)))
integerGcd a b = integerFromBig (bigGcd# (integerToBig a) (integerToBig b))

-- Bits, in two's complement. Counts and positions are not negative.

integerAnd, integerOr, integerXor :: Integer -> Integer -> Integer
integerAnd (IS a) (IS b) = IS (andI# a b)
integerAnd a b = integerFromBig (bigAnd# (integerToBig a) (integerToBig b))
integerOr (IS a) (IS b) = IS (orI# a b)
integerOr a b = integerFromBig (bigOr# (integerToBig a) (integerToBig b))
integerXor (IS a) (IS b) = IS (xorI# a b)
integerXor a b = integerFromBig (bigXor# (integerToBig a) (integerToBig b))

integerComplement :: Integer -> Integer
integerComplement n = integerSub (IS (-1#)) n

integerShiftL, integerShiftR :: Integer -> Int -> Integer
integerShiftL (IS n) (I# count) | isTrue# (iShiftRA# (iShiftL# n count) count ==# n) = IS (iShiftL# n count)
integerShiftL n (I# count) = IB (bigShiftL# (integerToBig n) count)
integerShiftR (IS n) (I# count) = IS (iShiftRA# n count)
integerShiftR (IB big) (I# count) = integerFromBig (bigShiftR# big count)

integerTestBit :: Integer -> Int -> Bool
integerTestBit (IS n) (I# position) = isTrue# (andI# (iShiftRA# n position) 1#)
integerTestBit (IB big) (I# position) = isTrue# (bigTestBit# big position)

-- | Of a negative number, minus the count for its magnitude.
integerPopCount :: Integer -> Int
integerPopCount (IS n) | isTrue# (n >=# 0#) = I# (word2Int# (popCnt# (int2Word# n)))
integerPopCount n = case integerToBig n of big -> I# (bigSign# big *# bigPopCount# big)

-- | The position of the highest bit of a positive number.
integerLog2 :: Integer -> Int
integerLog2 (IS n) = I# (63# -# word2Int# (clz# (int2Word# n)))
integerLog2 (IB big) = I# (bigBitLength# big -# 1#)

-- Digits

-- | From a base of at most 16 and the digits, most significant first. Neighbours are joined in rounds, so that the
-- large multiplications are few.
integerFromDigits :: Int -> [Int] -> Integer
integerFromDigits (I# base) digits = accumulate 0# digits
  where
    accumulate total [] = IS total
    accumulate total (I# digit : rest)
      | isTrue# (total <# 0x400000000000000#) = accumulate (total *# base +# digit) rest
      | otherwise = joinAll (IS base) (leastFirst [] digits)
    leastFirst done [] = done
    leastFirst done (I# digit : rest) = leastFirst (IS digit : done) rest

joinAll :: Integer -> [Integer] -> Integer
joinAll _ [] = IS 0#
joinAll _ [whole] = whole
joinAll weight parts = joinAll (integerMul weight weight) (joinPairs parts)
  where
    joinPairs (low : high : rest) = let !joined = integerAdd low (integerMul high weight) in joined : joinPairs rest
    joinPairs rest = rest

integerShows :: Integer -> String -> String
integerShows n rest = case bigShow# (integerToBig n) of text -> unpackFrom text 0# rest

unpackFrom :: ByteArray# -> Int# -> String -> String
unpackFrom text i rest
  | isTrue# (i ==# sizeofByteArray# text) = rest
  | otherwise = case indexCharArray# text i of c -> C# c : unpackFrom text (i +# 1#) rest

-- The names of integer-gmp

plusInteger, minusInteger, timesInteger, quotInteger, remInteger, divInteger, modInteger
  :: Integer -> Integer -> Integer
plusInteger = integerAdd
minusInteger = integerSub
timesInteger = integerMul
quotInteger = integerQuot
remInteger = integerRem
divInteger = integerDiv
modInteger = integerMod

negateInteger :: Integer -> Integer
negateInteger = integerNegate

quotRemInteger, divModInteger :: Integer -> Integer -> (# Integer, Integer #)
quotRemInteger a b = case integerQuotRem a b of (q, r) -> (# q, r #)
divModInteger a b = case integerDivMod a b of (q, r) -> (# q, r #)

smallInteger :: Int# -> Integer
smallInteger n = IS n
