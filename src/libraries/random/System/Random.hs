-- | Pseudo-random values. A seed gives the same ones as it does with version 1.2 of the package random.
module System.Random
  ( RandomGen (..), StdGen, mkStdGen, initStdGen, getStdGen, setStdGen, newStdGen, getStdRandom
  , Random (..), randoms, randomRs, randomIO, randomRIO, Uniform, UniformRange, uniform, uniformR
  ) where

import Control.Monad.IO.Class (MonadIO (..))
import Data.Bits
import Data.IORef
import Data.Int
import Data.Tuple (swap)
import Data.Word
import GHC.Clock (getMonotonicTimeNSec)
import System.IO.Unsafe (unsafePerformIO)
import System.Random.Generator

class Random a where
  -- | Both ends are included, and may come in either order.
  randomR :: RandomGen g => (a, a) -> g -> (a, g)
  random :: RandomGen g => g -> (a, g)

-- | In random 1.2 these are classes of their own.
type Uniform a = Random a
type UniformRange a = Random a

uniform :: (RandomGen g, Uniform a) => g -> (a, g)
uniform = random

uniformR :: (RandomGen g, UniformRange a) => (a, a) -> g -> (a, g)
uniformR = randomR

randoms :: (Random a, RandomGen g) => g -> [a]
randoms = stream random

randomRs :: (Random a, RandomGen g) => (a, a) -> g -> [a]
randomRs range = stream (randomR range)

stream :: (g -> (a, g)) -> g -> [a]
stream draw generator = case draw generator of (!x, later) -> x : stream draw later

-- The global generator

-- | Seeded from the clock, so it differs between ranks and between runs.
initStdGen :: MonadIO m => m StdGen
initStdGen = liftIO (mkStdGen . fromIntegral <$> getMonotonicTimeNSec)

globalGenerator :: IORef StdGen
globalGenerator = unsafePerformIO (initStdGen >>= newIORef)
{-# NOINLINE globalGenerator #-}

getStdGen, newStdGen :: MonadIO m => m StdGen
getStdGen = liftIO (readIORef globalGenerator)
newStdGen = liftIO (atomicModifyIORef' globalGenerator split)

setStdGen :: MonadIO m => StdGen -> m ()
setStdGen = liftIO . writeIORef globalGenerator

getStdRandom :: MonadIO m => (StdGen -> (a, StdGen)) -> m a
getStdRandom draw = liftIO (atomicModifyIORef' globalGenerator (swap . draw))

randomIO :: (Random a, MonadIO m) => m a
randomIO = getStdRandom random

randomRIO :: (Random a, MonadIO m) => (a, a) -> m a
randomRIO range = getStdRandom (randomR range)

-- Whole numbers

mapValue :: (a -> b) -> (a, g) -> (b, g)
mapValue f (x, generator) = (f x, generator)

-- | The low bits of a word.
truncated :: (Num a, RandomGen g) => g -> (a, g)
truncated = mapValue fromIntegral . genWord64

-- | Given a way to draw from zero up to a positive limit.
within :: Integral a => (Integer -> g -> (Integer, g)) -> (a, a) -> g -> (a, g)
within upTo (one, other) generator
  | one == other = (one, generator)
  | otherwise = mapValue (\offset -> fromInteger (low + offset)) (upTo (toInteger (max one other) - low) generator)
  where
    low = toInteger (min one other)

-- | Draws as many bits as the limit has, until they do not pass it.
byMasking :: RandomGen g => Integer -> g -> (Integer, g)
byMasking limit
  | limit > toInteger (maxBound :: Word64) = byScaling (wordsFor (limit + 1) * 64) limit
  | otherwise = go
  where
    top = fromInteger limit :: Word64
    mask = maxBound `shiftR` countLeadingZeros top
    go generator = case genWord64 generator of
      (word, later) -> if word .&. mask <= top then (toInteger (word .&. mask), later) else go later
    wordsFor = length . takeWhile (> 0) . iterate (`shiftR` 64)

-- | Lemire's method: scales a number of so many bits to the range, and draws again if it is one that would add bias.
byScaling :: RandomGen g => Int -> Integer -> g -> (Integer, g)
byScaling bits limit = go bits 0
  where
    go wanted !number generator
      | wanted > 0 = case genWord64 generator of
          (word, later) -> go (wanted - 64) (number `shiftL` 64 + toInteger word) later
      | otherwise = case (number `mod` bit bits * (limit + 1)) `divMod` bit bits of
          (offset, spare) -> if spare < bit bits `mod` (limit + 1) then go bits 0 generator else (offset, generator)

instance Random Integer where
  randomR = within byMasking
  random = mapValue (\n -> toInteger (n :: Int)) . truncated

instance Random Int where
  randomR = within byMasking
  random = truncated

instance Random Int8 where
  randomR = within byMasking
  random = truncated

instance Random Int16 where
  randomR = within byMasking
  random = truncated

instance Random Int32 where
  randomR = within byMasking
  random = truncated

instance Random Int64 where
  randomR = within byMasking
  random = truncated

instance Random Word where
  randomR = within byMasking
  random = truncated

instance Random Word8 where
  randomR = within (byScaling 32)
  random = truncated

instance Random Word16 where
  randomR = within (byScaling 32)
  random = truncated

instance Random Word32 where
  randomR = within (byScaling 32)
  random = truncated

instance Random Word64 where
  randomR = within byMasking
  random = truncated

instance Random Char where
  randomR (one, other) = mapValue toEnum . within (byScaling 32) (fromEnum one, fromEnum other)
  random = randomR (minBound, maxBound)

instance Random Bool where
  randomR (one, other) generator = if one == other then (one, generator) else random generator
  random = mapValue odd . genWord64

-- Fractions

-- | A word of the given width over the greatest such word.
fraction :: (Fractional a, RandomGen g) => Int -> g -> (a, g)
fraction bits = mapValue (\word -> nearest (word .&. greatest) / nearest greatest) . genWord64
  where
    -- 'fromIntegral' would truncate a word of more than 63 bits.
    nearest word = fromIntegral (word `shiftR` 32) * 4294967296 + fromIntegral (word .&. 0xffffffff)
    greatest = maxBound `shiftR` (64 - bits) :: Word64

-- | A weighted mean of the ends, whose difference may overflow.
blend :: (Eq a, Fractional a, RandomGen g) => Int -> (a, a) -> g -> (a, g)
blend bits (one, other) generator
  | one == other = (one, generator)
  | otherwise = mapValue (\weight -> weight * one + (1 - weight) * other) (fraction bits generator)

instance Random Double where
  randomR = blend 64
  random = mapValue (1 -) . fraction 64

instance Random Float where
  randomR = blend 32
  random = mapValue (1 -) . fraction 32
