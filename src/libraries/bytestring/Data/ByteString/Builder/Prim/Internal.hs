{-# LANGUAGE ScopedTypeVariables #-}
-- | Encodings as the actions that write them.
module Data.ByteString.Builder.Prim.Internal where

import Control.Monad (foldM, forM_)
import Data.Char (intToDigit, ord)
import Foreign

infixl 4 >$<
infixr 5 >*<

data FixedPrim a = FixedPrim {size :: !Int, runF :: a -> Ptr Word8 -> IO ()}

-- | The action gives the address after what it wrote.
data BoundedPrim a = BoundedPrim {sizeBound :: !Int, runB :: a -> Ptr Word8 -> IO (Ptr Word8)}

class Encoding f where
  (>$<) :: (b -> a) -> f a -> f b
  (>*<) :: f a -> f b -> f (a, b)

instance Encoding FixedPrim where
  f >$< FixedPrim count write = FixedPrim count (write . f)
  FixedPrim m first >*< FixedPrim n second = FixedPrim (m + n) (\(x, y) at -> first x at >> second y (at `plusPtr` m))

instance Encoding BoundedPrim where
  f >$< BoundedPrim most write = BoundedPrim most (write . f)
  BoundedPrim m first >*< BoundedPrim n second = BoundedPrim (m + n) (\(x, y) at -> first x at >>= second y)

fixedPrim :: Int -> (a -> Ptr Word8 -> IO ()) -> FixedPrim a
fixedPrim = FixedPrim

boundedPrim, boudedPrim :: Int -> (a -> Ptr Word8 -> IO (Ptr Word8)) -> BoundedPrim a
boundedPrim = BoundedPrim
boudedPrim = BoundedPrim

emptyF :: FixedPrim a
emptyF = FixedPrim 0 (\_ _ -> return ())

emptyB :: BoundedPrim a
emptyB = toB emptyF

toB, liftFixedToBounded :: FixedPrim a -> BoundedPrim a
toB (FixedPrim count write) = BoundedPrim count (\x at -> write x at >> (return $! at `plusPtr` count))
liftFixedToBounded = toB
{-# INLINE toB #-}

eitherB :: BoundedPrim a -> BoundedPrim b -> BoundedPrim (Either a b)
eitherB (BoundedPrim m left) (BoundedPrim n right) = BoundedPrim (max m n) (either left right)

condB :: (a -> Bool) -> BoundedPrim a -> BoundedPrim a -> BoundedPrim a
condB test (BoundedPrim m yes) (BoundedPrim n no) = BoundedPrim (max m n) (\x -> if test x then yes x else no x)
{-# INLINE condB #-}

storableToF :: forall a. Storable a => FixedPrim a
storableToF = FixedPrim (sizeOf (undefined :: a)) (\x at -> poke (castPtr at) x)
{-# INLINE storableToF #-}

-- | A number's digits of so many bits, the highest first, each as a byte.
digitsOf :: forall a. (FiniteBits a, Integral a) => Int -> (Word8 -> Word8) -> FixedPrim a
digitsOf bits spell = FixedPrim count $ \x at ->
  forM_ [0 .. count - 1] (\i -> pokeByteOff at i (spell (fromIntegral (x `unsafeShiftR` (bits * (count - 1 - i))))))
  where count = finiteBitSize (0 :: a) `quot` bits
{-# INLINE digitsOf #-}

bigEndian, hexFixed :: (FiniteBits a, Integral a) => FixedPrim a
bigEndian = digitsOf 8 id
hexFixed = digitsOf 4 (\digit -> fromIntegral (ord (intToDigit (fromIntegral (digit .&. 15)))))

-- | Of a list that has at most so many elements.
boundedBytes :: Int -> BoundedPrim [Int]
boundedBytes most =
  BoundedPrim most (flip (foldM (\at byte -> poke at (fromIntegral byte) >> (return $! at `plusPtr` 1))))

ascii :: Int -> BoundedPrim String
ascii most = map ord >$< boundedBytes most
