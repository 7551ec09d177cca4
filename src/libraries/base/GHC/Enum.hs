{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Enumerations. A list of numbers or characters is built a cell at a time, with each element already evaluated.
module GHC.Enum
  ( Bounded (..), Enum (..), boundedEnumFrom, boundedEnumFromThen, toEnumError, fromEnumError, succError, predError
  ) where

import GHC.Base
import GHC.Char
import GHC.Integer
import GHC.Num
import GHC.Show
import GHC.Types

class Bounded a where
  minBound, maxBound :: a

class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen :: a -> a -> [a]
  enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  succ x = toEnum (fromEnum x + 1)
  pred x = toEnum (fromEnum x - 1)
  enumFrom x = map toEnum (enumFrom (fromEnum x))
  enumFromThen x next = map toEnum (enumFromThen (fromEnum x) (fromEnum next))
  enumFromTo x limit = map toEnum (enumFromTo (fromEnum x) (fromEnum limit))
  enumFromThenTo x next limit = map toEnum (enumFromThenTo (fromEnum x) (fromEnum next) (fromEnum limit))

boundedEnumFrom :: (Enum a, Bounded a) => a -> [a]
boundedEnumFrom x = map toEnum (enumFromTo (fromEnum x) (fromEnum (maxBound `asTypeOf` x)))

boundedEnumFromThen :: (Enum a, Bounded a) => a -> a -> [a]
boundedEnumFromThen x next = map toEnum (enumFromThenTo (fromEnum x) (fromEnum next) (fromEnum limit))
  where
    limit = (if fromEnum next >= fromEnum x then maxBound else minBound) `asTypeOf` x

enumError :: String -> String -> String -> a
enumError method typeName cause = errorWithoutStackTrace ("Enum." ++ method ++ "{" ++ typeName ++ "}: " ++ cause)

toEnumError :: Show a => String -> Int -> (a, a) -> b
toEnumError typeName tag (low, high) =
  enumError "toEnum" typeName ("tag (" ++ shows tag ") is outside of bounds " ++ showBounds low high)

fromEnumError :: Show a => String -> a -> b
fromEnumError typeName x =
  enumError "fromEnum" typeName ("value (" ++ shows x ") is outside of Int's bounds " ++ showBounds minInt maxInt)

showBounds :: Show a => a -> a -> String
showBounds low high = '(' : shows low (',' : shows high ")")

succError, predError :: String -> a
succError typeName = enumError "succ" typeName "tried to take `succ' of maxBound"
predError typeName = enumError "pred" typeName "tried to take `pred' of minBound"

badArgument :: String -> a
badArgument method = errorWithoutStackTrace ("Prelude.Enum." ++ method ++ ": bad argument")

-- Int

instance Bounded Int where
  minBound = minInt
  maxBound = maxInt

instance Enum Int where
  succ n
    | n == maxInt = errorWithoutStackTrace "Prelude.Enum.succ{Int}: tried to take `succ' of maxBound"
    | otherwise = n + 1
  pred n
    | n == minInt = errorWithoutStackTrace "Prelude.Enum.pred{Int}: tried to take `pred' of minBound"
    | otherwise = n - 1
  toEnum n = n
  fromEnum n = n
  enumFrom n = enumFromTo n maxInt
  enumFromTo (I# n) (I# limit) = if isTrue# (n ># limit) then [] else intsUpTo n limit
  enumFromThen n next = enumFromThenTo n next (if next >= n then maxInt else minInt)
  enumFromThenTo = boundedSteps

intsUpTo :: Int# -> Int# -> [Int]
intsUpTo n limit = if isTrue# (n ==# limit) then [I# n] else I# n : intsUpTo (n +# 1#) limit

-- | Stops before the step that would pass the limit, so that it never wraps round.
boundedSteps :: (Num a, Ord a) => a -> a -> a -> [a]
boundedSteps !first !second !limit
  | second >= first = if second > limit then [first | first <= limit] else up first
  | otherwise = if second < limit then [first | first >= limit] else down first
  where
    !step = second - first
    !lastStart = limit - step
    up !n = if n > lastStart then [n] else n : up (n + step)
    down !n = if n < lastStart then [n] else n : down (n + step)

-- Word

instance Bounded Word where
  minBound = W# 0##
  maxBound = W# (not# 0##)

instance Enum Word where
  succ n = if n == maxBound then succError "Word" else n + 1
  pred n = if n == 0 then predError "Word" else n - 1
  toEnum n@(I# raw) = if n >= 0 then W# (int2Word# raw) else toEnumError "Word" n (minBound :: Word, maxBound)
  fromEnum n@(W# raw) = if isTrue# (word2Int# raw >=# 0#) then I# (word2Int# raw) else fromEnumError "Word" n
  enumFrom n = enumFromTo n maxBound
  enumFromTo n limit = if n < limit then boundedSteps n (n + 1) limit else [n | n == limit]
  enumFromThen n next = enumFromThenTo n next (if next >= n then maxBound else minBound)
  enumFromThenTo = boundedSteps

-- Integer

instance Enum Integer where
  succ n = n + 1
  pred n = n - 1
  toEnum = integerFromInt
  fromEnum = integerToInt
  enumFrom n = integersBy n 1
  enumFromThen n next = integersBy n (next - n)
  enumFromTo (IS n) (IS limit) = if isTrue# (n ># limit) then [] else smallIntegersUpTo n limit
  enumFromTo n limit = integersUpTo n 1 limit
  enumFromThenTo n next limit
    | next >= n = integersUpTo n (next - n) limit
    | otherwise = integersDownTo n (next - n) limit

smallIntegersUpTo :: Int# -> Int# -> [Integer]
smallIntegersUpTo n limit = if isTrue# (n ==# limit) then [IS n] else IS n : smallIntegersUpTo (n +# 1#) limit

integersBy :: Integer -> Integer -> [Integer]
integersBy !n step = n : integersBy (n + step) step

integersUpTo, integersDownTo :: Integer -> Integer -> Integer -> [Integer]
integersUpTo !n !step !limit = if n > limit then [] else n : integersUpTo (n + step) step limit
integersDownTo !n !step !limit = if n < limit then [] else n : integersDownTo (n + step) step limit

-- Char

instance Bounded Char where
  minBound = '\0'
  maxBound = '\x10FFFF'

instance Enum Char where
  succ c = if c == maxBound then badArgument "Char.succ" else unsafeChr (ord c + 1)
  pred c = if c == minBound then badArgument "Char.pred" else unsafeChr (ord c - 1)
  toEnum = chr
  fromEnum = ord
  enumFrom c = enumFromTo c maxBound
  enumFromTo (C# c) (C# limit) = charsUpTo (ord# c) (ord# limit)
  enumFromThen = boundedEnumFromThen

charsUpTo :: Int# -> Int# -> [Char]
charsUpTo code limit = if isTrue# (code ># limit) then [] else C# (chr# code) : charsUpTo (code +# 1#) limit

-- Small enumerations

instance Bounded () where
  minBound = ()
  maxBound = ()

instance Enum () where
  succ _ = badArgument "().succ"
  pred _ = badArgument "().pred"
  toEnum n = if n == 0 then () else badArgument "().toEnum"
  fromEnum () = 0
  enumFrom = boundedEnumFrom
  enumFromThen = boundedEnumFromThen

instance Bounded Bool where
  minBound = False
  maxBound = True

instance Enum Bool where
  succ b = if b then badArgument "Bool.succ" else True
  pred b = if b then False else badArgument "Bool.pred"
  toEnum 0 = False
  toEnum 1 = True
  toEnum _ = badArgument "Bool.toEnum"
  fromEnum b = if b then 1 else 0
  enumFrom = boundedEnumFrom
  enumFromThen = boundedEnumFromThen

instance Bounded Ordering where
  minBound = LT
  maxBound = GT

instance Enum Ordering where
  succ o = if o == GT then badArgument "Ordering.succ" else toEnum (fromEnum o + 1)
  pred o = if o == LT then badArgument "Ordering.pred" else toEnum (fromEnum o - 1)
  toEnum 0 = LT
  toEnum 1 = EQ
  toEnum 2 = GT
  toEnum _ = badArgument "Ordering.toEnum"
  fromEnum o = I# (dataToTag# o)
  enumFrom = boundedEnumFrom
  enumFromThen = boundedEnumFromThen
