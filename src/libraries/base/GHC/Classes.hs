{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Equality and order.
module GHC.Classes (Eq (..), Ord (..), (&&), (||), not) where

import GHC.Prim
import GHC.Types

infix 4 ==, /=, <, <=, >, >=
infixr 3 &&
infixr 2 ||

(&&) :: Bool -> Bool -> Bool
True && b = b
False && _ = False
{-# INLINE (&&) #-}

(||) :: Bool -> Bool -> Bool
True || _ = True
False || b = b
{-# INLINE (||) #-}

not :: Bool -> Bool
not True = False
not False = True
{-# INLINE not #-}

class Eq a where
  (==), (/=) :: a -> a -> Bool
  a == b = not (a /= b)
  a /= b = not (a == b)

class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare a b = if a == b then EQ else if a <= b then LT else GT
  a < b = case compare a b of { LT -> True; _ -> False }
  a <= b = case compare a b of { GT -> False; _ -> True }
  a > b = case compare a b of { GT -> True; _ -> False }
  a >= b = case compare a b of { LT -> False; _ -> True }
  max a b = if a <= b then b else a
  min a b = if a <= b then a else b

instance Eq Int where
  I# a == I# b = isTrue# (a ==# b)
  I# a /= I# b = isTrue# (a /=# b)

instance Ord Int where
  compare (I# a) (I# b) = if isTrue# (a <# b) then LT else if isTrue# (a ==# b) then EQ else GT
  I# a < I# b = isTrue# (a <# b)
  I# a <= I# b = isTrue# (a <=# b)
  I# a > I# b = isTrue# (a ># b)
  I# a >= I# b = isTrue# (a >=# b)
  max x@(I# a) y@(I# b) = if isTrue# (a <=# b) then y else x
  min x@(I# a) y@(I# b) = if isTrue# (a <=# b) then x else y

instance Eq Word where
  W# a == W# b = isTrue# (eqWord# a b)
  W# a /= W# b = isTrue# (neWord# a b)

instance Ord Word where
  compare (W# a) (W# b) = if isTrue# (ltWord# a b) then LT else if isTrue# (eqWord# a b) then EQ else GT
  W# a < W# b = isTrue# (ltWord# a b)
  W# a <= W# b = isTrue# (leWord# a b)
  W# a > W# b = isTrue# (gtWord# a b)
  W# a >= W# b = isTrue# (geWord# a b)

instance Eq Char where
  C# a == C# b = isTrue# (eqChar# a b)
  C# a /= C# b = isTrue# (neChar# a b)

instance Ord Char where
  compare (C# a) (C# b) = if isTrue# (ltChar# a b) then LT else if isTrue# (eqChar# a b) then EQ else GT
  C# a < C# b = isTrue# (ltChar# a b)
  C# a <= C# b = isTrue# (leChar# a b)
  C# a > C# b = isTrue# (gtChar# a b)
  C# a >= C# b = isTrue# (geChar# a b)

instance Eq Double where
  D# a == D# b = isTrue# (a ==## b)
  D# a /= D# b = isTrue# (a /=## b)

instance Ord Double where
  compare (D# a) (D# b) = if isTrue# (a <## b) then LT else if isTrue# (a ==## b) then EQ else GT
  D# a < D# b = isTrue# (a <## b)
  D# a <= D# b = isTrue# (a <=## b)
  D# a > D# b = isTrue# (a >## b)
  D# a >= D# b = isTrue# (a >=## b)

instance Eq Float where
  F# a == F# b = isTrue# (eqFloat# a b)
  F# a /= F# b = isTrue# (neFloat# a b)

instance Ord Float where
  compare (F# a) (F# b) = if isTrue# (ltFloat# a b) then LT else if isTrue# (eqFloat# a b) then EQ else GT
  F# a < F# b = isTrue# (ltFloat# a b)
  F# a <= F# b = isTrue# (leFloat# a b)
  F# a > F# b = isTrue# (gtFloat# a b)
  F# a >= F# b = isTrue# (geFloat# a b)

instance Eq Bool where
  True == b = b
  False == b = not b

instance Ord Bool where
  compare False False = EQ
  compare False True = LT
  compare True False = GT
  compare True True = EQ

instance Eq Ordering where
  a == b = isTrue# (dataToTag# a ==# dataToTag# b)

instance Ord Ordering where
  compare a b = compare (I# (dataToTag# a)) (I# (dataToTag# b))

instance Eq () where
  () == () = True

instance Ord () where
  compare () () = EQ

instance Eq a => Eq [a] where
  (==) = equalLists

instance Ord a => Ord [a] where
  compare = compareLists

equalLists :: Eq a => [a] -> [a] -> Bool
equalLists [] [] = True
equalLists (x : xs) (y : ys) = x == y && equalLists xs ys
equalLists _ _ = False

compareLists :: Ord a => [a] -> [a] -> Ordering
compareLists [] [] = EQ
compareLists [] (_ : _) = LT
compareLists (_ : _) [] = GT
compareLists (x : xs) (y : ys) = case compare x y of
  EQ -> compareLists xs ys
  decided -> decided
