-- | Pointers to blocks that the collector frees.
module GHC.ForeignPtr (ForeignPtr (..), FinalizerPtr (..), finalizerFree, newBlock) where

import GHC.IO.Bytes
import GHC.Ptr

newtype ForeignPtr a = ForeignPtr (Ptr a)
  deriving (Eq, Ord)

instance Show (ForeignPtr a) where
  showsPrec precedence (ForeignPtr pointer) = showsPrec precedence pointer

-- | With no C to call, there is only the one.
data FinalizerPtr a = FinalizerFree

finalizerFree :: FinalizerPtr a
finalizerFree = FinalizerFree

-- | It has whole words, as under GHC, where programs get away with reading a byte past an odd end.
newBlock :: Int -> IO Bytes
newBlock size
  | size < 0 || size >= blockSpan = ioError (userError ("Foreign: cannot allocate " ++ show size ++ " bytes"))
  | otherwise = newBytes ((size + 7) `quot` 8 * 8)
