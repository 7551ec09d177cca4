{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Moments and the spans between them.
module Data.Time.Clock.Internal where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Fixed
import Data.Time.Calendar
import GHC.Base (IO (..), Int (..), realTime#)
import Text.Printf (printf)

-- | In seconds.
newtype NominalDiffTime = NominalDiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac)

instance Show NominalDiffTime where
  show (NominalDiffTime seconds) = showFixed True seconds ++ "s"

-- | Since the start of 1970.
newtype UTCTime = UTCTime NominalDiffTime
  deriving (Eq, Ord)

instance NFData NominalDiffTime where rnf = rwhnf
instance NFData UTCTime where rnf = rwhnf

instance Show UTCTime where
  show (UTCTime (NominalDiffTime elapsed)) =
    printf "%s %02d:%02d:%s%s UTC" (show (addDays (minutes `div` 1440) (fromGregorian 1970 1 1)))
      (minutes `div` 60 `mod` 24) (minutes `mod` 60) ['0' | seconds < 10] (showFixed True seconds)
    where
      (minutes, seconds) = elapsed `divMod'` 60

getCurrentTime :: IO UTCTime
getCurrentTime = IO $ \s -> case realTime# s of
  (# s', nanoseconds #) -> (# s', UTCTime (NominalDiffTime (MkFixed (1000 * toInteger (I# nanoseconds)))) #)
