-- | Shifts whose distance is not checked.
module Data.Text.Internal.Unsafe.Shift (shiftL, shiftR) where

import Data.Bits (Bits, unsafeShiftL, unsafeShiftR)

shiftL, shiftR :: Bits a => a -> Int -> a
shiftL = unsafeShiftL
shiftR = unsafeShiftR
