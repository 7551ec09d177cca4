{-# LANGUAGE CPP, NoImplicitPrelude, ScopedTypeVariables #-}
-- | Mutable vectors that C can address.
module Data.Vector.Storable.Mutable (MVector, Storable, RealWorld, module Data.Vector.Storable.Mutable) where

import Control.Monad.ST (RealWorld)
import Data.Packed.Internal
import Data.Vector.Internal.Monad
import Data.Vector.Internal.Storable
import Foreign (ForeignPtr, Ptr, Storable (sizeOf), plusForeignPtr)
import Prelude (undefined)

type IOVector = MVector RealWorld
type STVector s = MVector s

#include "../Mutable.inc"

unsafeWith :: Storable a => IOVector a -> (Ptr a -> IO r) -> IO r
unsafeWith (MVector memory start _) = withStart memory start

unsafeFromForeignPtr :: Storable a => ForeignPtr a -> Int -> Int -> MVector s a
unsafeFromForeignPtr = MVector

unsafeFromForeignPtr0 :: Storable a => ForeignPtr a -> Int -> MVector s a
unsafeFromForeignPtr0 memory = MVector memory 0

unsafeToForeignPtr0 :: forall s a. Storable a => MVector s a -> (ForeignPtr a, Int)
unsafeToForeignPtr0 (MVector memory start size) = (memory `plusForeignPtr` (start * sizeOf (undefined :: a)), size)

unsafeToForeignPtr :: Storable a => MVector s a -> (ForeignPtr a, Int, Int)
unsafeToForeignPtr v = case unsafeToForeignPtr0 v of (memory, size) -> (memory, 0, size)
