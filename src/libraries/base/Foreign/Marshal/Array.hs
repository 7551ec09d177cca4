-- | Blocks of memory as arrays. A name that ends in 0 is for an array with a terminator.
module Foreign.Marshal.Array
  ( mallocArray, mallocArray0, callocArray, callocArray0, allocaArray, allocaArray0, reallocArray, reallocArray0
  , peekArray, peekArray0, pokeArray, pokeArray0, newArray, newArray0, withArray, withArray0, withArrayLen
  , withArrayLen0, copyArray, moveArray, lengthArray0, advancePtr
  ) where

import Control.Monad (zipWithM_)
import Foreign.Marshal.Alloc
import Foreign.Marshal.Utils
import Foreign.Ptr
import Foreign.Storable

mallocArray, mallocArray0, callocArray, callocArray0 :: forall a. Storable a => Int -> IO (Ptr a)
mallocArray count = mallocBytes (count * sizeOf (undefined :: a))
mallocArray0 count = mallocArray (count + 1)
callocArray0 count = callocArray (count + 1)
callocArray count = callocBytes (count * sizeOf (undefined :: a))

allocaArray, allocaArray0 :: forall a b. Storable a => Int -> (Ptr a -> IO b) -> IO b
allocaArray count = allocaBytesAligned (count * sizeOf (undefined :: a)) (alignment (undefined :: a))
allocaArray0 count = allocaArray (count + 1)

bytesFor :: forall a. Storable a => Ptr a -> Int -> Int
bytesFor _ count = count * sizeOf (undefined :: a)
{-# INLINE bytesFor #-}

reallocArray, reallocArray0 :: Storable a => Ptr a -> Int -> IO (Ptr a)
reallocArray pointer = reallocBytes pointer . bytesFor pointer
reallocArray0 pointer count = reallocArray pointer (count + 1)

peekArray :: Storable a => Int -> Ptr a -> IO [a]
peekArray count pointer = go (count - 1) []
  where
    go i later = if i < 0 then return later else peekElemOff pointer i >>= \x -> go (i - 1) (x : later)

peekArray0 :: (Storable a, Eq a) => a -> Ptr a -> IO [a]
peekArray0 end pointer = lengthArray0 end pointer >>= (`peekArray` pointer)

pokeArray :: Storable a => Ptr a -> [a] -> IO ()
pokeArray pointer = zipWithM_ (pokeElemOff pointer) [0 ..]

pokeArray0 :: Storable a => a -> Ptr a -> [a] -> IO ()
pokeArray0 end pointer xs = pokeArray pointer (xs ++ [end])

newArray :: Storable a => [a] -> IO (Ptr a)
newArray xs = mallocArray (length xs) >>= \pointer -> pointer <$ pokeArray pointer xs

newArray0 :: Storable a => a -> [a] -> IO (Ptr a)
newArray0 end xs = newArray (xs ++ [end])

withArray :: Storable a => [a] -> (Ptr a -> IO b) -> IO b
withArray xs = withArrayLen xs . const

withArray0 :: Storable a => a -> [a] -> (Ptr a -> IO b) -> IO b
withArray0 end xs = withArray (xs ++ [end])

withArrayLen :: Storable a => [a] -> (Int -> Ptr a -> IO b) -> IO b
withArrayLen xs use = allocaArray count (\pointer -> pokeArray pointer xs >> use count pointer)
  where
    count = length xs

withArrayLen0 :: Storable a => a -> [a] -> (Int -> Ptr a -> IO b) -> IO b
withArrayLen0 end xs use = withArray0 end xs (use (length xs))

copyArray, moveArray :: Storable a => Ptr a -> Ptr a -> Int -> IO ()
copyArray = moveArray
moveArray target source count = moveBytes target source (bytesFor target count)

lengthArray0 :: (Storable a, Eq a) => a -> Ptr a -> IO Int
lengthArray0 end pointer = go 0
  where
    go i = peekElemOff pointer i >>= \x -> if x == end then return i else go (i + 1)

advancePtr :: Storable a => Ptr a -> Int -> Ptr a
advancePtr pointer count = pointer `plusPtr` bytesFor pointer count
{-# INLINE advancePtr #-}
