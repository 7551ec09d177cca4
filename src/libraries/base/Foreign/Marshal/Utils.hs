{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Copying and filling memory, and passing single values by pointer.
module Foreign.Marshal.Utils
  ( with, new, fromBool, toBool, maybeNew, maybeWith, maybePeek, withMany, copyBytes, moveBytes, fillBytes
  ) where

import Data.Word (Word8)
import Foreign.Marshal.Alloc
import Foreign.Storable
import GHC.Base (IO (..), Int (..), copyAddrToAddr#, setAddrRange#)
import GHC.Ptr

new :: Storable a => a -> IO (Ptr a)
new x = malloc >>= \pointer -> pointer <$ poke pointer x

with :: Storable a => a -> (Ptr a -> IO b) -> IO b
with x use = alloca (\pointer -> poke pointer x >> use pointer)

fromBool :: Num a => Bool -> a
fromBool holds = if holds then 1 else 0

toBool :: (Eq a, Num a) => a -> Bool
toBool = (/= 0)

maybeNew :: (a -> IO (Ptr b)) -> Maybe a -> IO (Ptr b)
maybeNew = maybe (return nullPtr)

maybeWith :: (a -> (Ptr b -> IO c) -> IO c) -> Maybe a -> (Ptr b -> IO c) -> IO c
maybeWith = maybe ($ nullPtr)

maybePeek :: (Ptr a -> IO b) -> Ptr a -> IO (Maybe b)
maybePeek look pointer = if pointer == nullPtr then return Nothing else Just <$> look pointer

withMany :: (a -> (b -> r) -> r) -> [a] -> ([b] -> r) -> r
withMany _ [] use = use []
withMany withOne (x : xs) use = withOne x (\y -> withMany withOne xs (use . (y :)))

-- | To the first pointer from the second. The ranges may overlap.
copyBytes, moveBytes :: Ptr a -> Ptr a -> Int -> IO ()
copyBytes = moveBytes
moveBytes (Ptr target) (Ptr source) (I# count) = IO (\s -> (# copyAddrToAddr# source target count s, () #))

fillBytes :: Ptr a -> Word8 -> Int -> IO ()
fillBytes (Ptr target) byte (I# count) = case fromIntegral byte of
  I# value -> IO (\s -> (# setAddrRange# target count value s, () #))
