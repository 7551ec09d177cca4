-- | Times to and from text, with the codes of strftime.
module Data.Time.Format (module Exports) where

import Data.Time.Format.Internal.Locale as Exports hiding (expansion)
import Data.Time.Format.Internal.Parse as Exports
import Data.Time.Format.Internal.Print as Exports (FormatTime, formatTime)
