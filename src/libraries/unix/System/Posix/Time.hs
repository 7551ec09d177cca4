module System.Posix.Time (epochTime) where

import Data.Time.Clock.POSIX (getPOSIXTime)
import System.Posix.Types (EpochTime)

epochTime :: IO EpochTime
epochTime = fromInteger . floor <$> getPOSIXTime
