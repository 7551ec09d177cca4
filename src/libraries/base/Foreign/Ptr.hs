{-# LANGUAGE DerivingStrategies #-}
-- | Addresses of data and of functions.
module Foreign.Ptr
  ( Ptr, nullPtr, castPtr, plusPtr, minusPtr, alignPtr
  , FunPtr, nullFunPtr, castFunPtr, castFunPtrToPtr, castPtrToFunPtr, freeHaskellFunPtr
  , IntPtr (..), ptrToIntPtr, intPtrToPtr, WordPtr (..), ptrToWordPtr, wordPtrToPtr
  ) where

import Data.Bits
import Foreign.Storable
import GHC.Foreign.Calls (freeHaskellFunPtr)
import GHC.Ptr

newtype IntPtr = IntPtr Int
  deriving stock (Show, Read)
  deriving newtype (Eq, Ord, Enum, Bounded, Num, Real, Integral, Bits, FiniteBits, Storable)

newtype WordPtr = WordPtr Word
  deriving stock (Show, Read)
  deriving newtype (Eq, Ord, Enum, Bounded, Num, Real, Integral, Bits, FiniteBits, Storable)

ptrToIntPtr :: Ptr a -> IntPtr
ptrToIntPtr pointer = IntPtr (pointer `minusPtr` nullPtr)

intPtrToPtr :: IntPtr -> Ptr a
intPtrToPtr (IntPtr address) = nullPtr `plusPtr` address

ptrToWordPtr :: Ptr a -> WordPtr
ptrToWordPtr = fromIntegral . ptrToIntPtr

wordPtrToPtr :: WordPtr -> Ptr a
wordPtrToPtr = intPtrToPtr . fromIntegral
