-- | Hashes of 128 bits.
module GHC.Fingerprint.Type (Fingerprint (..)) where

import GHC.Word (Word64)
import Numeric (showHex)

data Fingerprint = Fingerprint !Word64 !Word64
  deriving (Eq, Ord)

instance Show Fingerprint where
  show (Fingerprint high low) = concatMap digits [high, low]
    where digits half = let text = showHex half "" in replicate (16 - length text) '0' ++ text
