-- | The old home of 'Natural'.
module GHC.Natural (module Exports) where

import Numeric.Natural as Exports
