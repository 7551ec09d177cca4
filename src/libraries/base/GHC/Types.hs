{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The boxed forms of the primitive types, and the other types that the compiler knows by name.
module GHC.Types
  ( Bool (..), Char (..), Int (..), Word (..), Float (..), Double (..), Integer (..), Ordering (..), IO (..)
  , Type, Constraint, isTrue#
  ) where

import GHC.Prim

data Bool = False | True

data Ordering = LT | EQ | GT

data Char = C# Char#

data Int = I# Int#

data Word = W# Word#

data Float = F# Float#

data Double = D# Double#

-- | 'IB' holds only values outside the range of 'Int', so each number has one form.
data Integer = IS Int# | IB ByteArray#

newtype IO a = IO (State# RealWorld -> (# State# RealWorld, a #))

isTrue# :: Int# -> Bool
isTrue# flag = case flag of
  0# -> False
  _ -> True
{-# INLINE isTrue# #-}
