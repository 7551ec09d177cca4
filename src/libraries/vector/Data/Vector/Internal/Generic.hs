-- | The operations of "Data.Vector.Internal.Boxed", for any kind of vector.
module Data.Vector.Internal.Generic where

import Control.Monad.ST (ST)
import Data.Vector.Internal.Classes

-- | Names for the classes that the preprocessor leaves alone.
type IsVector v a = Vector v a
type IsMutable v a = MVector v a

itemCount :: Vector v a => v a -> Int
itemCount = vectorLength

mutableCount :: MVector v a => v s a -> Int
mutableCount = basicLength

sliceOf :: Vector v a => Int -> Int -> v a -> v a
sliceOf = vectorSlice

mutableSliceOf :: MVector v a => Int -> Int -> v s a -> v s a
mutableSliceOf = basicUnsafeSlice

allocate :: MVector v a => Int -> ST s (v s a)
allocate = basicUnsafeNew

withItem :: Vector v a => v a -> Int -> (a -> r) -> r
withItem v i use = case basicUnsafeIndexM v i of Fetched x -> use x
{-# INLINE withItem #-}

-- | A monad in which an item is fetched without being evaluated.
data Fetched a = Fetched a
  deriving (Functor)

instance Applicative Fetched where
  pure = Fetched
  Fetched f <*> x = fmap f x

instance Monad Fetched where
  Fetched x >>= next = next x

stored :: a -> r -> r
stored _ result = result

readItem :: MVector v a => v s a -> Int -> ST s a
readItem = basicUnsafeRead

writeItem :: MVector v a => v s a -> Int -> a -> ST s ()
writeItem = basicUnsafeWrite

moveItems :: MVector v a => v s a -> v s a -> ST s ()
moveItems = basicUnsafeMove

copyItems :: Vector v a => Mutable v s a -> v a -> ST s ()
copyItems = basicUnsafeCopy

freezeInPlace :: Vector v a => Mutable v s a -> ST s (v a)
freezeInPlace = basicUnsafeFreeze

thawInPlace :: Vector v a => v a -> ST s (Mutable v s a)
thawInPlace = basicUnsafeThaw
