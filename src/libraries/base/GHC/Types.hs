{-# LANGUAGE MagicHash, NoImplicitPrelude, PolyKinds, TypeFamilies, UnboxedTuples #-}

-- | The boxed forms of the primitive types, and the other types that the compiler knows by name.
module GHC.Types
  ( Bool (..), Char (..), Int (..), Word (..), Float (..), Double (..), Integer (..), Ordering (..), IO (..)
  , Type, Constraint, Nat, Symbol, TYPE, RuntimeRep (..), VecCount (..), VecElem (..), Any, SPEC (..), IP (..)
  , isTrue#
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

-- | The kinds of numbers and strings in types.
data Nat

data Symbol

-- | As a kind, @TYPE r@ is 'Type' whatever @r@ is.
data TYPE (r :: RuntimeRep)

data RuntimeRep
  = VecRep VecCount VecElem | TupleRep [RuntimeRep] | SumRep [RuntimeRep] | LiftedRep | UnliftedRep
  | IntRep | Int8Rep | Int16Rep | Int32Rep | Int64Rep | WordRep | Word8Rep | Word16Rep | Word32Rep | Word64Rep
  | AddrRep | FloatRep | DoubleRep

data VecCount = Vec2 | Vec4 | Vec8 | Vec16 | Vec32 | Vec64

data VecElem
  = Int8ElemRep | Int16ElemRep | Int32ElemRep | Int64ElemRep | Word8ElemRep | Word16ElemRep | Word32ElemRep
  | Word64ElemRep | FloatElemRep | DoubleElemRep

-- | A type of any kind, of which nothing is known.
type family Any :: k where {}

-- | A hint to GHC's optimiser.
data SPEC = SPEC | SPEC2

-- | The constraint @?name :: a@.
class IP (name :: Symbol) a where
  ip :: a

-- | The dictionary of a pair of constraints, where one dictionary has to stand for both.
class (first, second) => Both first second

instance (first, second) => Both first second

-- | What an unboxed sum holds for its other alternatives. Nothing evaluates it.
absent# :: a
absent# = absent#
{-# NOINLINE absent# #-}

isTrue# :: Int# -> Bool
isTrue# flag = case flag of
  0# -> False
  _ -> True
{-# INLINE isTrue# #-}
