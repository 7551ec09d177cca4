{-# LANGUAGE NoImplicitPrelude, ScopedTypeVariables #-}
-- | Vectors that C can address.
module Data.Vector.Storable
  (Vector, MVector, Storable, convert, module Data.Vector.Storable, module Data.Vector.Internal.StorableFunctions) where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Vector.Internal.Classes (convert)
import Data.Vector.Internal.Storable (MVector, Vector (..), withStart)
import Data.Vector.Internal.StorableFunctions hiding (gather)
import Foreign (ForeignPtr, Ptr, Storable (sizeOf), castForeignPtr, plusForeignPtr)
import Prelude (IO, Int, div, undefined, (*))

instance NFData (Vector a) where
  rnf = rwhnf

unsafeWith :: Storable a => Vector a -> (Ptr a -> IO r) -> IO r
unsafeWith (Vector memory start _) = withStart memory start

unsafeFromForeignPtr :: Storable a => ForeignPtr a -> Int -> Int -> Vector a
unsafeFromForeignPtr = Vector

unsafeFromForeignPtr0 :: Storable a => ForeignPtr a -> Int -> Vector a
unsafeFromForeignPtr0 memory = Vector memory 0

unsafeToForeignPtr0 :: forall a. Storable a => Vector a -> (ForeignPtr a, Int)
unsafeToForeignPtr0 (Vector memory start size) = (memory `plusForeignPtr` (start * sizeOf (undefined :: a)), size)

unsafeToForeignPtr :: Storable a => Vector a -> (ForeignPtr a, Int, Int)
unsafeToForeignPtr v = case unsafeToForeignPtr0 v of (memory, size) -> (memory, 0, size)

-- | The same bytes, as so many whole items of another type.
unsafeCast :: forall a b. (Storable a, Storable b) => Vector a -> Vector b
unsafeCast v = case unsafeToForeignPtr0 v of
  (memory, size) -> Vector (castForeignPtr memory) 0 (size * sizeOf (undefined :: a) `div` sizeOf (undefined :: b))
