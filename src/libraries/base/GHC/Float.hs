{-# LANGUAGE MagicHash #-}
-- | Floating-point numbers, with their representations.
module GHC.Float
  ( module GHC.Float.Instances, castDoubleToWord64, castWord64ToDouble, castFloatToWord32, castWord32ToFloat, fromRat
  , word2Double, word2Float
  ) where

import GHC.Float.Instances
import GHC.Prim
import GHC.Word

castDoubleToWord64 :: Double -> Word64
castDoubleToWord64 (D# x) = W64# (castDoubleToWord# x)

castWord64ToDouble :: Word64 -> Double
castWord64ToDouble (W64# w) = D# (castWordToDouble# w)

castFloatToWord32 :: Float -> Word32
castFloatToWord32 (F# x) = W32# (castFloatToWord# x)

castWord32ToFloat :: Word32 -> Float
castWord32ToFloat (W32# w) = F# (castWordToFloat# w)

fromRat :: RealFloat a => Rational -> a
fromRat = fromRational

word2Double :: Word -> Double
word2Double (W# w) = D# (word2Double# w)

word2Float :: Word -> Float
word2Float (W# w) = F# (word2Float# w)
