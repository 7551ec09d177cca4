-- | The tree behind Data.IntSet, and the operations on one set.
module Data.IntSet.Internal.Tree
  ( IntSet (..), leaf, branch, link, bitmapAt, insertBitmap, deleteBitmap
  , empty, singleton, null, size, member, notMember, insert, delete
  , lookupMin, lookupMax, split, filter
  , foldr, foldl, foldr', foldl', toAscList, fromList
  ) where

import Data.Bits
import Data.Containers.Internal.Span
import qualified Data.List as List
import Prelude hiding (filter, foldl, foldr, null)

-- | See Note [Patricia trees]. A leaf holds a multiple of 64 and a bitmap, never 0, of the
-- elements from there on. 'Nil' is never a child, so equal sets have equal trees.
data IntSet = Bin !Int !IntSet !IntSet | Tip !Int !Word | Nil
  deriving Eq

baseOf :: Key -> Int
baseOf key = key .&. complement 63
{-# INLINE baseOf #-}

bitOf :: Key -> Word
bitOf key = 1 `unsafeShiftL` (key .&. 63)
{-# INLINE bitOf #-}

lowestBit, highestBit :: Word -> Int
lowestBit bitmap = countTrailingZeros bitmap
highestBit bitmap = 63 - countLeadingZeros bitmap

-- | A leaf that may be empty.
leaf :: Int -> Word -> IntSet
leaf base bitmap = if bitmap == 0 then Nil else Tip base bitmap

-- | A branch whose halves may be empty.
branch :: Span -> IntSet -> IntSet -> IntSet
branch !_ Nil !r = r
branch _ l Nil = l
branch middle l r = Bin middle l r

-- | Two non-empty trees over separate blocks, each given with a key from its block.
link :: Key -> IntSet -> Key -> IntSet -> IntSet
link a s b t = if a < b then Bin (spanOf a b) s t else Bin (spanOf a b) t s

bitmapAt :: Int -> IntSet -> Word
bitmapAt !base (Bin middle l r) = if base < middle then bitmapAt base l else bitmapAt base r
bitmapAt base (Tip base' bitmap) | base == base' = bitmap
bitmapAt _ _ = 0

insertBitmap, deleteBitmap :: Int -> Word -> IntSet -> IntSet
insertBitmap !base !bitmap t = case t of
  Bin middle l r
    | outside base middle -> link base (Tip base bitmap) middle t
    | base < middle -> Bin middle (insertBitmap base bitmap l) r
    | otherwise -> Bin middle l (insertBitmap base bitmap r)
  Tip base' bitmap'
    | base == base' -> Tip base (bitmap .|. bitmap')
    | otherwise -> link base (Tip base bitmap) base' t
  Nil -> Tip base bitmap
deleteBitmap !base !bitmap t = case t of
  Bin middle l r
    | outside base middle -> t
    | base < middle -> branch middle (deleteBitmap base bitmap l) r
    | otherwise -> branch middle l (deleteBitmap base bitmap r)
  Tip base' bitmap' | base == base' -> leaf base (bitmap' .&. complement bitmap)
  _ -> t

empty :: IntSet
empty = Nil

singleton :: Key -> IntSet
singleton key = Tip (baseOf key) (bitOf key)

null :: IntSet -> Bool
null Nil = True
null _ = False

size :: IntSet -> Int
size (Bin _ l r) = size l + size r
size (Tip _ bitmap) = popCount bitmap
size Nil = 0

member, notMember :: Key -> IntSet -> Bool
member key t = bitmapAt (baseOf key) t .&. bitOf key /= 0
notMember key t = not (member key t)

insert, delete :: Key -> IntSet -> IntSet
insert key t = insertBitmap (baseOf key) (bitOf key) t
delete key t = deleteBitmap (baseOf key) (bitOf key) t

lookupMin, lookupMax :: IntSet -> Maybe Key
lookupMin (Bin _ l _) = lookupMin l
lookupMin (Tip base bitmap) = Just $! base + lowestBit bitmap
lookupMin Nil = Nothing
lookupMax (Bin _ _ r) = lookupMax r
lookupMax (Tip base bitmap) = Just $! base + highestBit bitmap
lookupMax Nil = Nothing

split :: Key -> IntSet -> (IntSet, IntSet)
split !key t = case t of
  Bin middle l r
    | key < middle -> case split key l of (below, above) -> both below (branch middle above r)
    | otherwise -> case split key r of (below, above) -> both (branch middle l below) above
  Tip base bitmap -> case compare (baseOf key) base of
    LT -> (Nil, t)
    GT -> (t, Nil)
    EQ -> both (leaf base (bitmap .&. (bitOf key - 1))) (leaf base (bitmap .&. (-2 * bitOf key)))
  Nil -> (Nil, Nil)
  where
    both !below !above = (below, above)

filter :: (Key -> Bool) -> IntSet -> IntSet
filter p (Bin middle l r) = branch middle (filter p l) (filter p r)
filter p t@(Tip base _) = leaf base (foldl' keep 0 t)
  where keep bitmap key = if p key then bitmap .|. bitOf key else bitmap
filter _ Nil = Nil

foldr, foldr' :: (Key -> b -> b) -> b -> IntSet -> b
foldr f z (Bin _ l r) = foldr f (foldr f z r) l
foldr f z (Tip base bitmap) = go bitmap
  where
    go 0 = z
    go rest = let !key = base + lowestBit rest in f key (go (rest .&. (rest - 1)))
foldr _ z Nil = z
foldr' f z = List.foldl' (flip f) z . foldl (flip (:)) []

foldl, foldl' :: (b -> Key -> b) -> b -> IntSet -> b
foldl f z (Bin _ l r) = foldl f (foldl f z l) r
foldl f z (Tip base bitmap) = go bitmap
  where
    go 0 = z
    go rest = let !key = base + highestBit rest in f (go (rest `xor` bitOf key)) key
foldl _ z Nil = z
foldl' f !z (Bin _ l r) = foldl' f (foldl' f z l) r
foldl' f !z (Tip base bitmap) = go z bitmap
  where
    go !acc 0 = acc
    go acc rest = go (f acc $! base + lowestBit rest) (rest .&. (rest - 1))
foldl' _ !z Nil = z

toAscList :: IntSet -> [Key]
toAscList = foldr (:) []

fromList :: [Key] -> IntSet
fromList = List.foldl' (\t key -> insert key t) Nil
