{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Mutable vectors of unboxed values.
module Data.Vector.Unboxed.Mutable (MVector, Unbox, RealWorld, module Data.Vector.Unboxed.Mutable) where

import Control.Monad.ST (RealWorld)
import Data.Packed.Internal
import Data.Vector.Internal.Unboxed
import Data.Vector.Internal.Monad
import GHC.Unbox (Unbox)

type IOVector = MVector RealWorld
type STVector s = MVector s

#include "../Mutable.inc"
