-- | The ranges of keys that label the branches of Data.IntMap and Data.IntSet.
--
-- Note [Patricia trees]
-- A branch covers an aligned block of 2^n keys and divides it into halves, neither of which is
-- empty (Okasaki and Gill, "Fast mergeable integer maps", 1998). The block is recorded as the
-- first key of its upper half, whose lowest set bit gives the size of a half. A search thus only
-- compares with that key, as in any search tree. The block of all Ints divides at 0, which has
-- no set bit; wrapping arithmetic makes that case come out right, so negative keys come first
-- with no special treatment.
module Data.Containers.Internal.Span
  ( Key, Span, outside, spanOf, Overlap (..), overlap
  ) where

import Data.Bits

type Key = Int

-- | A block of keys, as the first key of its upper half.
type Span = Int

-- | The bits in which keys of the block can differ.
freeBits :: Span -> Int
freeBits middle = middle `xor` (middle - 1)
{-# INLINE freeBits #-}

outside :: Key -> Span -> Bool
outside key middle = (key `xor` middle) .&. complement (freeBits middle) /= 0
{-# INLINE outside #-}

-- | The smallest block that holds two different keys.
spanOf :: Key -> Key -> Span
spanOf a b
  | a `xor` b < 0 = 0
  | otherwise = (a .|. half) .&. negate half
  where
    half = 1 `unsafeShiftL` (63 - countLeadingZeros (a `xor` b))
{-# INLINE spanOf #-}

-- | How two blocks lie: aligned blocks never overlap in part.
data Overlap = Same | SecondInLower | SecondInUpper | FirstInLower | FirstInUpper | Apart

overlap :: Span -> Span -> Overlap
overlap first second
  | first == second = Same
  | second `inside` first = if second < first then SecondInLower else SecondInUpper
  | first `inside` second = if first < second then FirstInLower else FirstInUpper
  | otherwise = Apart
  where
    inside a b = freeBits a .&. complement (freeBits b) == 0 && not (outside a b)
