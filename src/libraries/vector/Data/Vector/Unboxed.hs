{-# LANGUAGE NoImplicitPrelude #-}
-- | Vectors of numbers, characters and tuples of them, packed into bytes.
module Data.Vector.Unboxed (Vector, MVector, convert, Unbox, module Data.Vector.Internal.UnboxedFunctions) where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Vector.Internal.Classes (convert)
import Data.Vector.Internal.Unboxed (MVector, Vector)
import Data.Vector.Internal.UnboxedFunctions hiding (gather)
import GHC.Unbox (Unbox)

instance NFData (Vector a) where
  rnf = rwhnf
