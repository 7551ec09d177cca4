{-# LANGUAGE CPP #-}
-- | Values that can be read and written through a pointer.
module Foreign.Storable (Storable (..)) where

import Data.Bits ((.&.))
import Data.Complex (Complex (..))
import Data.Int
import Data.Word
import GHC.IO (stToIO)
import GHC.IO.Bytes
import GHC.Ptr
import GHC.Ptr.Blocks
import GHC.Unbox

class Storable a where
  sizeOf, alignment :: a -> Int
  peekElemOff :: Ptr a -> Int -> IO a
  pokeElemOff :: Ptr a -> Int -> a -> IO ()
  peekByteOff :: Ptr b -> Int -> IO a
  pokeByteOff :: Ptr b -> Int -> a -> IO ()
  peek :: Ptr a -> IO a
  poke :: Ptr a -> a -> IO ()
  peekElemOff pointer i = peekByteOff pointer (i * sizeOf (pointee pointer))
  pokeElemOff pointer i x = pokeByteOff pointer (i * sizeOf x) x
  peekByteOff pointer offset = peek (pointer `plusPtr` offset)
  pokeByteOff pointer offset = poke (pointer `plusPtr` offset)
  peek pointer = peekElemOff pointer 0
  poke pointer = pokeElemOff pointer 0
  {-# INLINE peekElemOff #-}
  {-# INLINE pokeElemOff #-}
  {-# INLINE peekByteOff #-}
  {-# INLINE pokeByteOff #-}

pointee :: Ptr a -> a
pointee _ = undefined

peekUnboxed :: Unbox a => Ptr a -> IO a
peekUnboxed pointer@(Ptr bytes@(Bytes array) _) = do
  let size = unboxedSize (pointee pointer)
  offset <- checkedOffset pointer size
  if offset .&. (size - 1) == 0 then stToIO (readUnboxed array offset) else do
    aligned@(Bytes copy) <- newBytes size
    copyBytes bytes offset aligned 0 size
    stToIO (readUnboxed copy 0)
{-# INLINE peekUnboxed #-}

pokeUnboxed :: Unbox a => Ptr a -> a -> IO ()
pokeUnboxed pointer@(Ptr bytes@(Bytes array) _) !x = do
  let size = unboxedSize x
  offset <- checkedOffset pointer size
  if offset .&. (size - 1) == 0 then stToIO (writeUnboxed array offset x) else do
    aligned@(Bytes copy) <- newBytes size
    stToIO (writeUnboxed copy 0 x)
    copyBytes aligned 0 bytes offset size
{-# INLINE pokeUnboxed #-}

#define UNBOXED(TYPE) \
instance Storable TYPE where { \
  sizeOf = unboxedSize; alignment = unboxedAlignment; \
  peek p = peekUnboxed p; poke p x = pokeUnboxed p x; {-# INLINE peek #-}; {-# INLINE poke #-} }

UNBOXED(Char)
UNBOXED(Float)
UNBOXED(Double)
UNBOXED(Int)
UNBOXED(Int8)
UNBOXED(Int16)
UNBOXED(Int32)
UNBOXED(Int64)
UNBOXED(Word)
UNBOXED(Word8)
UNBOXED(Word16)
UNBOXED(Word32)
UNBOXED(Word64)

instance Storable () where
  sizeOf _ = 0
  alignment _ = 1
  peek _ = return ()
  poke _ _ = return ()

instance Storable Bool where
  sizeOf _ = 4
  alignment _ = 4
  peek pointer = (/= (0 :: Int32)) <$> peek (castPtr pointer)
  poke pointer x = poke (castPtr pointer) (if x then 1 else 0 :: Int32)

instance Storable (Ptr a) where
  sizeOf _ = 8
  alignment _ = 8
  peek pointer = peek (castPtr pointer) >>= pointerAt
  poke pointer x = addressOf x >>= poke (castPtr pointer)

instance Storable a => Storable (Complex a) where
  sizeOf ~(re :+ _) = 2 * sizeOf re
  alignment ~(re :+ _) = alignment re
  peek pointer = (:+) <$> peek (castPtr pointer) <*> peekElemOff (castPtr pointer) 1
  poke pointer (re :+ im) = poke (castPtr pointer) re >> pokeElemOff (castPtr pointer) 1 im
