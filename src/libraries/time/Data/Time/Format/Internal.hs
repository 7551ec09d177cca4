-- | For a package that lets a type of its own be formatted.
module Data.Time.Format.Internal (FormatTime (..), ParseTime) where

import Data.Time.Format.Internal.Parse
import Data.Time.Format.Internal.Print
