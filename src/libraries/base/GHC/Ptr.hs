{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Addresses of data and of functions.
module GHC.Ptr
  ( Ptr (..), nullPtr, castPtr, plusPtr, minusPtr, alignPtr
  , FunPtr (..), nullFunPtr, castFunPtr, castFunPtrToPtr, castPtrToFunPtr
  ) where

import GHC.Base
import GHC.Num
import GHC.Real
import GHC.Show

data Ptr a = Ptr Addr#
data FunPtr a = FunPtr Addr#

nullPtr :: Ptr a
nullPtr = Ptr nullAddr#

castPtr :: Ptr a -> Ptr b
castPtr (Ptr address) = Ptr address

plusPtr :: Ptr a -> Int -> Ptr b
plusPtr (Ptr address) (I# distance) = Ptr (plusAddr# address distance)

minusPtr :: Ptr a -> Ptr b -> Int
minusPtr (Ptr to) (Ptr from) = I# (minusAddr# to from)

alignPtr :: Ptr a -> Int -> Ptr a
alignPtr pointer alignment = pointer `plusPtr` ((nullPtr `minusPtr` pointer) `mod` alignment)

nullFunPtr :: FunPtr a
nullFunPtr = FunPtr nullAddr#

castFunPtr :: FunPtr a -> FunPtr b
castFunPtr (FunPtr address) = FunPtr address

castFunPtrToPtr :: FunPtr a -> Ptr b
castFunPtrToPtr (FunPtr address) = Ptr address

castPtrToFunPtr :: Ptr a -> FunPtr b
castPtrToFunPtr (Ptr address) = FunPtr address

instance Eq (Ptr a) where
  Ptr a == Ptr b = isTrue# (eqAddr# a b)

instance Ord (Ptr a) where
  compare a b = if a < b then LT else if a == b then EQ else GT
  Ptr a < Ptr b = isTrue# (ltAddr# a b)
  Ptr a <= Ptr b = isTrue# (leAddr# a b)
  Ptr a > Ptr b = isTrue# (gtAddr# a b)
  Ptr a >= Ptr b = isTrue# (geAddr# a b)

instance Show (Ptr a) where
  showsPrec _ pointer = showString "0x" . digits (16 :: Int) (pointer `minusPtr` nullPtr)
    where
      digits 0 _ = id
      digits left n = digits (left - 1) (n `div` 16) . showChar (intToDigit (n `mod` 16))

instance Eq (FunPtr a) where
  a == b = castFunPtrToPtr a == castFunPtrToPtr b

instance Ord (FunPtr a) where
  compare a b = compare (castFunPtrToPtr a) (castFunPtrToPtr b)

instance Show (FunPtr a) where
  showsPrec precedence = showsPrec precedence . castFunPtrToPtr
