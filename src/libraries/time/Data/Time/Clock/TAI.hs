-- | Atomic time, which has no leap seconds.
module Data.Time.Clock.TAI
  ( AbsoluteTime, taiEpoch, addAbsoluteTime, diffAbsoluteTime, taiNominalDayStart
  , LeapSecondMap, utcDayLength, utcToTAITime, taiToUTCTime, taiClock
  ) where

import Control.DeepSeq (NFData)
import Data.Data (Data)
import Data.Fixed (Fixed (..), divMod')
import Data.Int (Int64)
import Data.Time.Calendar
import Data.Time.Clock.Internal
import Foreign (Ptr, allocaArray, peekArray)
import Foreign.C (CInt (..), throwErrnoIfMinus1_)

-- | Since the start of 17 November 1858.
newtype AbsoluteTime = AbsoluteTime DiffTime
  deriving (Eq, Ord, Data, NFData)

instance Show AbsoluteTime where
  show (AbsoluteTime time) = case time `divMod'` 86400 of
    (day, rest) -> show (ModifiedJulianDay day) ++ " " ++ show (timeToTimeOfDay rest) ++ " TAI"

taiEpoch :: AbsoluteTime
taiEpoch = AbsoluteTime 0

addAbsoluteTime :: DiffTime -> AbsoluteTime -> AbsoluteTime
addAbsoluteTime elapsed (AbsoluteTime start) = AbsoluteTime (start + elapsed)

diffAbsoluteTime :: AbsoluteTime -> AbsoluteTime -> DiffTime
diffAbsoluteTime (AbsoluteTime end) (AbsoluteTime start) = end - start

taiNominalDayStart :: Day -> AbsoluteTime
taiNominalDayStart (ModifiedJulianDay day) = AbsoluteTime (fromInteger (86400 * day))

-- | The seconds by which TAI is ahead of UTC on a day.
type LeapSecondMap = Day -> Maybe Int

utcDayLength :: LeapSecondMap -> Day -> Maybe DiffTime
utcDayLength leaps day = diffAbsoluteTime <$> startOf leaps (succ day) <*> startOf leaps day

startOf :: LeapSecondMap -> Day -> Maybe AbsoluteTime
startOf leaps day = (\ahead -> addAbsoluteTime (fromIntegral ahead) (taiNominalDayStart day)) <$> leaps day

utcToTAITime :: LeapSecondMap -> UTCTime -> Maybe AbsoluteTime
utcToTAITime leaps (UTCTime day time) = addAbsoluteTime time <$> startOf leaps day

taiToUTCTime :: LeapSecondMap -> AbsoluteTime -> Maybe UTCTime
taiToUTCTime leaps moment@(AbsoluteTime time) = from (ModifiedJulianDay (floor (time / 86400)))
  where
    from day = do
      elapsed <- diffAbsoluteTime moment <$> startOf leaps day
      size <- utcDayLength leaps day
      if elapsed < 0 then from (pred day) else if elapsed >= size then from (succ day) else Just (UTCTime day elapsed)

foreign import ccall unsafe "clock_gettime" c_clock_gettime :: CInt -> Ptr Int64 -> IO CInt

-- | Its resolution, and a reading of CLOCK_TAI.
taiClock :: Maybe (DiffTime, IO AbsoluteTime)
taiClock = Just (1e-9, allocaArray 2 reading)
  where
    reading fields = do
      throwErrnoIfMinus1_ "clock_gettime" (c_clock_gettime 11 fields)
      [seconds, nanoseconds] <- map toInteger <$> peekArray 2 fields
      return (addAbsoluteTime (DiffTime (MkFixed (1000 * (seconds * 1000000000 + nanoseconds)))) (taiNominalDayStart epoch))
