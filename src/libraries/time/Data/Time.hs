-- | The clock and the calendar.
module Data.Time (module Exports) where

import Data.Time.Calendar as Exports
import Data.Time.Clock as Exports
import Data.Time.Format as Exports
import Data.Time.LocalTime as Exports
