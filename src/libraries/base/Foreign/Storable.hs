{-# LANGUAGE CPP, MagicHash, UnboxedTuples #-}
-- | Values that can be read and written through a pointer.
module Foreign.Storable (Storable (..)) where

import Data.Complex (Complex (..))
import Data.Functor.Const (Const (..))
import Data.Functor.Identity (Identity (..))
import Data.Ord (Down (..))
import GHC.Base
import GHC.Int
import GHC.Ptr
import GHC.Real (Ratio (..), (%))
import GHC.Stable
import GHC.Word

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

#define PRIMITIVE(TYPE, BOX, SIZE, READ, WRITE) \
instance Storable TYPE where { \
  sizeOf _ = SIZE; alignment _ = SIZE; \
  peekElemOff (Ptr p) (I# i) = IO (\s -> case READ p i s of (# after, x #) -> (# after, BOX x #)); \
  pokeElemOff (Ptr p) (I# i) (BOX x) = IO (\s -> (# WRITE p i x s, () #)) }

PRIMITIVE(Char, C#, 4, readWideCharOffAddr#, writeWideCharOffAddr#)
PRIMITIVE(Float, F#, 4, readFloatOffAddr#, writeFloatOffAddr#)
PRIMITIVE(Double, D#, 8, readDoubleOffAddr#, writeDoubleOffAddr#)
PRIMITIVE(Int, I#, 8, readIntOffAddr#, writeIntOffAddr#)
PRIMITIVE(Word, W#, 8, readWordOffAddr#, writeWordOffAddr#)
PRIMITIVE(Int8, I8#, 1, readInt8OffAddr#, writeInt8OffAddr#)
PRIMITIVE(Int16, I16#, 2, readInt16OffAddr#, writeInt16OffAddr#)
PRIMITIVE(Int32, I32#, 4, readInt32OffAddr#, writeInt32OffAddr#)
PRIMITIVE(Int64, I64#, 8, readInt64OffAddr#, writeInt64OffAddr#)
PRIMITIVE(Word8, W8#, 1, readWord8OffAddr#, writeWord8OffAddr#)
PRIMITIVE(Word16, W16#, 2, readWord16OffAddr#, writeWord16OffAddr#)
PRIMITIVE(Word32, W32#, 4, readWord32OffAddr#, writeWord32OffAddr#)
PRIMITIVE(Word64, W64#, 8, readWord64OffAddr#, writeWord64OffAddr#)
PRIMITIVE((Ptr a), Ptr, 8, readAddrOffAddr#, writeAddrOffAddr#)
PRIMITIVE((FunPtr a), FunPtr, 8, readAddrOffAddr#, writeAddrOffAddr#)
PRIMITIVE((StablePtr a), StablePtr, 8, readStablePtrOffAddr#, writeStablePtrOffAddr#)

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

instance Storable a => Storable (Complex a) where
  sizeOf ~(re :+ _) = 2 * sizeOf re
  alignment ~(re :+ _) = alignment re
  peek pointer = (:+) <$> peek (castPtr pointer) <*> peekElemOff (castPtr pointer) 1
  poke pointer (re :+ im) = poke (castPtr pointer) re >> pokeElemOff (castPtr pointer) 1 im

instance (Storable a, Integral a) => Storable (Ratio a) where
  sizeOf ~(top :% _) = 2 * sizeOf top
  alignment ~(top :% _) = alignment top
  peek pointer = (%) <$> peek (castPtr pointer) <*> peekElemOff (castPtr pointer) 1
  poke pointer (top :% bottom) = poke (castPtr pointer) top >> pokeElemOff (castPtr pointer) 1 bottom

deriving instance Storable a => Storable (Const a b)
deriving instance Storable a => Storable (Identity a)
deriving instance Storable a => Storable (Down a)
