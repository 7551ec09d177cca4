-- | Sources of pseudo-random words. The standard one is SplitMix (Steele, Lea and Flood), and is not fit for secrets.
module System.Random.Generator (RandomGen (..), StdGen, mkStdGen) where

import Data.Bits
import Data.Word

class RandomGen g where
  genWord64 :: g -> (Word64, g)
  split :: g -> (g, g)
  next :: g -> (Int, g)
  next generator = case genWord64 generator of (word, later) -> (fromIntegral word, later)

-- | A counter, and the odd step by which it advances. Each result is the counter, scrambled.
data StdGen = StdGen !Word64 !Word64
  deriving (Eq)

instance Show StdGen where
  showsPrec outer (StdGen counter step) = showParen (outer > 10) $
    showString "StdGen {unStdGen = SMGen " . shows counter . showChar ' ' . shows step . showChar '}'

instance RandomGen StdGen where
  genWord64 (StdGen counter step) = (word, later)
    where
      !word = scramble (counter + step)
      !later = StdGen (counter + step) step
  split (StdGen counter step) = (StdGen second step, StdGen (scramble first) (chooseStep second))
    where
      first = counter + step
      second = first + step

mkStdGen :: Int -> StdGen
mkStdGen seed = StdGen (scramble (fromIntegral seed)) (chooseStep (fromIntegral seed + 0x9E3779B97F4A7C15))

fold :: Int -> Word64 -> Word64
fold distance word = word `xor` (word `shiftR` distance)

scramble :: Word64 -> Word64
scramble word = fold 33 (fold 33 (fold 33 word * 0xFF51AFD7ED558CCD) * 0xC4CEB9FE1A85EC53)

-- | A step whose bits change too seldom would give poor results, so every other bit of such a one is flipped.
chooseStep :: Word64 -> Word64
chooseStep word = if popCount (fold 1 step) >= 24 then step else step `xor` 0xAAAAAAAAAAAAAAAA
  where
    step = fold 31 (fold 27 (fold 30 word * 0xBF58476D1CE4E5B9) * 0x94D049BB133111EB) .|. 1
