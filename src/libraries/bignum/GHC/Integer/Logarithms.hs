{-# LANGUAGE MagicHash #-}
-- | Logarithms, rounded down.
module GHC.Integer.Logarithms (wordLog2#, integerLog2#, integerLogBase#) where

import GHC.Base
import qualified GHC.Num.Integer as Big

wordLog2# :: Word# -> Int#
wordLog2# word = 63# -# word2Int# (clz# word)

integerLog2# :: Integer -> Int#
integerLog2# n = word2Int# (Big.integerLog2# n)

integerLogBase# :: Integer -> Integer -> Int#
integerLogBase# base n = word2Int# (Big.integerLogBase# base n)
