{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Mutable vectors of boxed values.
module Data.Vector.Mutable (MVector, RealWorld, module Data.Vector.Mutable) where

import Control.Monad.ST (RealWorld)
import Data.Packed.Internal
import Data.Vector.Internal.Boxed
import Data.Vector.Internal.Monad

type IOVector = MVector RealWorld
type STVector s = MVector s

#include "Mutable.inc"
