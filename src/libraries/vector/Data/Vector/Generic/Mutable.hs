{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | The functions on mutable vectors, for code that takes any kind.
module Data.Vector.Generic.Mutable (MVector, module Data.Vector.Generic.Mutable) where

import Data.Packed.Internal
import Data.Vector.Internal.Classes (MVector)
import Data.Vector.Internal.Generic
import Data.Vector.Internal.Monad

#define MVector v
#define Item IsMutable v
#define SHAPED IsMutable v a =>
#include "../Mutable.inc"

reverse :: (PrimMonad s m, IsMutable v a) => v s a -> m ()
reverse items = forRange 0 (length items `quot` 2) (\i -> swap items i (length items - 1 - i))
