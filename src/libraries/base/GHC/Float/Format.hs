{-# LANGUAGE NoImplicitPrelude #-}

-- | Floating-point numbers as decimal text. Rounding works on the shortest digits, and a tie goes to the even one.
module GHC.Float.Format
  ( FFFormat (..), formatRealFloat, formatRealFloatAlt, showFloat, showSignedFloat, roundTo
  ) where

import GHC.Base
import GHC.Float.Class
import GHC.List
import GHC.Num
import GHC.Real
import GHC.Show

data FFFormat = FFExponent | FFFixed | FFGeneric

showFloat :: RealFloat a => a -> ShowS
showFloat x rest = formatRealFloat FFGeneric Nothing x ++ rest

showSignedFloat :: RealFloat a => (a -> ShowS) -> Int -> a -> ShowS
showSignedFloat showPositive precedence x
  | x < 0 || isNegativeZero x = showParen (precedence > 6) (showChar '-' . showPositive (negate x))
  | otherwise = showPositive x

-- | With the given number of decimals, or with as many as tell the number from its neighbours.
formatRealFloat :: RealFloat a => FFFormat -> Maybe Int -> a -> String
formatRealFloat format decimals x = formatRealFloatAlt format decimals False x

-- | The flag asks for a decimal point even with no decimals after it.
formatRealFloatAlt :: RealFloat a => FFFormat -> Maybe Int -> Bool -> a -> String
formatRealFloatAlt format decimals keepPoint x
  | isNaN x = "NaN"
  | x < 0 || isNegativeZero x = '-' : unsigned (negate x)
  | otherwise = unsigned x
  where
    unsigned y = if isInfinite y then "Infinity" else layOut format decimals keepPoint (floatToDigits 10 y)

layOut :: FFFormat -> Maybe Int -> Bool -> ([Int], Int) -> String
layOut format decimals keepPoint (digits, place) = case format of
  FFGeneric | place >= 0 && place <= 7 -> fixed decimals keepPoint digits place
  FFFixed -> fixed decimals keepPoint digits place
  _ -> scientific decimals digits (if digits == [0] then 0 else place - 1)

scientific :: Maybe Int -> [Int] -> Int -> String
scientific decimals digits power = case decimals of
  Nothing -> write (padTo 2 digits) power
  Just wanted ->
    let count = max 0 wanted + 1
        (carry, rounded) = roundTo 10 count digits
     in write (take count rounded) (power + carry)
  where
    write ds e = withPoint False 1 ds ++ 'e' : show e

fixed :: Maybe Int -> Bool -> [Int] -> Int -> String
fixed decimals keepPoint digits place
  | place < 1 = fixed decimals keepPoint (replicate (1 - place) 0 ++ digits) 1
  | otherwise = case decimals of
      Nothing -> withPoint True place (padTo (place + 1) digits)
      Just wanted -> case roundTo 10 (place + max 0 wanted) digits of
        (carry, rounded) -> withPoint keepPoint (place + carry) rounded

withPoint :: Bool -> Int -> [Int] -> String
withPoint keepPoint 0 digits = if null digits && not keepPoint then [] else '.' : map intToDigit digits
withPoint keepPoint count (digit : digits) = intToDigit digit : withPoint keepPoint (count - 1) digits
withPoint _ _ [] = []

padTo :: Int -> [Int] -> [Int]
padTo count digits = digits ++ replicate (count - length digits) 0

-- | Keeps the given number of digits in a base. If rounding carries out of them, it gives 1 and a digit more.
roundTo :: Int -> Int -> [Int] -> (Int, [Int])
roundTo base count digits = if roundsUp then increment (reverse kept) [] else (0, kept)
  where
    (kept, dropped) = splitAt count (padTo count digits)
    roundsUp = case dropped of
      [] -> False
      next : rest
        | 2 * next == base -> any (/= 0) rest || (count > 0 && odd (last kept))
        | otherwise -> 2 * next > base
    increment [] done = (1, 1 : done)
    increment (digit : higher) done
      | digit + 1 == base = increment higher (0 : done)
      | otherwise = (0, reverse higher ++ digit + 1 : done)
