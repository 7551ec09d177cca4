{-# LANGUAGE TypeFamilies #-}
-- | What every kind of vector can do. No index is checked.
module Data.Vector.Internal.Classes where

import Control.Monad (forM_)
import Control.Monad.ST (ST, runST)
import Data.Kind (Type)

type family Mutable (v :: Type -> Type) :: Type -> Type -> Type

class MVector v a where
  basicLength :: v s a -> Int
  basicUnsafeSlice :: Int -> Int -> v s a -> v s a
  basicUnsafeNew :: Int -> ST s (v s a)
  basicUnsafeRead :: v s a -> Int -> ST s a
  basicUnsafeWrite :: v s a -> Int -> a -> ST s ()
  basicUnsafeMove :: v s a -> v s a -> ST s ()

class MVector (Mutable v) a => Vector v a where
  vectorLength :: v a -> Int
  vectorSlice :: Int -> Int -> v a -> v a
  basicUnsafeFreeze :: Mutable v s a -> ST s (v a)
  basicUnsafeThaw :: v a -> ST s (Mutable v s a)
  basicUnsafeIndexM :: Monad m => v a -> Int -> m a
  basicUnsafeCopy :: Mutable v s a -> v a -> ST s ()

convert :: (Vector v a, Vector w a) => v a -> w a
convert v = runST $ do
  copy <- basicUnsafeNew (vectorLength v)
  forM_ [0 .. vectorLength v - 1] (\i -> basicUnsafeIndexM v i >>= basicUnsafeWrite copy i)
  basicUnsafeFreeze copy
{-# INLINE convert #-}
