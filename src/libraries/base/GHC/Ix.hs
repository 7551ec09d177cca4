{-# LANGUAGE NoImplicitPrelude #-}

-- | Types that can index an array.
module GHC.Ix (Ix (..), indexError, hopelessIndexError) where

import GHC.Base
import GHC.Enum
import GHC.Num
import GHC.Real
import GHC.Show
import GHC.Tuple ()

class Ord a => Ix a where
  range :: (a, a) -> [a]
  index, unsafeIndex :: (a, a) -> a -> Int
  inRange :: (a, a) -> a -> Bool
  rangeSize, unsafeRangeSize :: (a, a) -> Int
  index bounds i = if inRange bounds i then unsafeIndex bounds i else hopelessIndexError
  unsafeIndex bounds i = index bounds i
  rangeSize bounds@(_, high) = if inRange bounds high then unsafeIndex bounds high + 1 else 0
  unsafeRangeSize bounds@(_, high) = unsafeIndex bounds high + 1

indexError :: Show a => (a, a) -> a -> String -> b
indexError bounds i typeName = errorWithoutStackTrace
  ("Ix{" ++ typeName ++ "}.index: Index (" ++ shows i ") out of range (" ++ shows bounds ")")
{-# NOINLINE indexError #-}

hopelessIndexError :: Int
hopelessIndexError = errorWithoutStackTrace "Error in array index"

checkedIndex :: (Ix a, Show a) => String -> (a, a) -> a -> Int
checkedIndex typeName bounds i = if inRange bounds i then unsafeIndex bounds i else indexError bounds i typeName
{-# INLINE checkedIndex #-}

between :: Ord a => (a, a) -> a -> Bool
between (low, high) i = low <= i && i <= high
{-# INLINE between #-}

instance Ix Int where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = i - low
  index = checkedIndex "Int"
  inRange = between

instance Ix Word where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromIntegral (i - low)
  inRange = between

instance Ix Integer where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromInteger (i - low)
  index = checkedIndex "Integer"
  inRange = between

instance Ix Char where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = ord i - ord low
  index = checkedIndex "Char"
  inRange = between

instance Ix Bool where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromEnum i - fromEnum low
  index = checkedIndex "Bool"
  inRange = between

instance Ix Ordering where
  range (low, high) = [low .. high]
  unsafeIndex (low, _) i = fromEnum i - fromEnum low
  index = checkedIndex "Ordering"
  inRange = between

instance Ix () where
  range ((), ()) = [()]
  unsafeIndex ((), ()) () = 0
  inRange ((), ()) () = True

-- | Row-major order: extends the offset within the leading dimensions by one more.
thenIndex :: Ix a => Int -> (a, a) -> a -> Int
thenIndex offset bounds i = offset * unsafeRangeSize bounds + unsafeIndex bounds i
{-# INLINE thenIndex #-}

instance (Ix a, Ix b) => Ix (a, b) where
  range ((la, lb), (ha, hb)) = [(a, b) | a <- range (la, ha), b <- range (lb, hb)]
  unsafeIndex ((la, lb), (ha, hb)) (a, b) = thenIndex (unsafeIndex (la, ha) a) (lb, hb) b
  inRange ((la, lb), (ha, hb)) (a, b) = inRange (la, ha) a && inRange (lb, hb) b
  {-# INLINE unsafeIndex #-}
  {-# INLINE inRange #-}

instance (Ix a, Ix b, Ix c) => Ix (a, b, c) where
  range ((la, lb, lc), (ha, hb, hc)) = [(a, b, c) | (a, b) <- range ((la, lb), (ha, hb)), c <- range (lc, hc)]
  unsafeIndex ((la, lb, lc), (ha, hb, hc)) (a, b, c) = thenIndex (unsafeIndex ((la, lb), (ha, hb)) (a, b)) (lc, hc) c
  inRange ((la, lb, lc), (ha, hb, hc)) (a, b, c) = inRange ((la, lb), (ha, hb)) (a, b) && inRange (lc, hc) c

instance (Ix a, Ix b, Ix c, Ix d) => Ix (a, b, c, d) where
  range (low, high) = [(a, b, c, d) | ((a, b), (c, d)) <- range (nest4 low, nest4 high)]
  unsafeIndex (low, high) i = unsafeIndex (nest4 low, nest4 high) (nest4 i)
  inRange (low, high) i = inRange (nest4 low, nest4 high) (nest4 i)

instance (Ix a, Ix b, Ix c, Ix d, Ix e) => Ix (a, b, c, d, e) where
  range (low, high) = [(a, b, c, d, e) | ((a, b, c), (d, e)) <- range (nest5 low, nest5 high)]
  unsafeIndex (low, high) i = unsafeIndex (nest5 low, nest5 high) (nest5 i)
  inRange (low, high) i = inRange (nest5 low, nest5 high) (nest5 i)

instance (Ix a, Ix b, Ix c, Ix d, Ix e, Ix f) => Ix (a, b, c, d, e, f) where
  range (low, high) = [(a, b, c, d, e, f) | ((a, b, c), (d, e, f)) <- range (nest6 low, nest6 high)]
  unsafeIndex (low, high) i = unsafeIndex (nest6 low, nest6 high) (nest6 i)
  inRange (low, high) i = inRange (nest6 low, nest6 high) (nest6 i)

nest4 :: (a, b, c, d) -> ((a, b), (c, d))
nest4 (a, b, c, d) = ((a, b), (c, d))

nest5 :: (a, b, c, d, e) -> ((a, b, c), (d, e))
nest5 (a, b, c, d, e) = ((a, b, c), (d, e))

nest6 :: (a, b, c, d, e, f) -> ((a, b, c), (d, e, f))
nest6 (a, b, c, d, e, f) = ((a, b, c), (d, e, f))
