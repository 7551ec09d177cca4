{-# LANGUAGE CPP, TypeFamilies, NoMonoLocalBinds, NoImplicitPrelude #-}
-- | The functions of "Data.Vector.Generic", with the helper that it does not export.
module Data.Vector.Internal.GenericFunctions where

import qualified Control.Monad as Monad
import Control.Monad.ST (ST, runST)
import qualified Data.List as List
import Data.Packed.Internal hiding (Enum (..))
import Data.Vector.Internal.Classes (Mutable)
import Data.Vector.Internal.Generic
import Data.Vector.Internal.Monad
import qualified Data.Vector.Generic.Mutable as M
import Prelude (Enum, maxBound)

#define Vector v
#define MVector Mutable v
#define Item IsVector v
#define SHAPED IsVector v a =>
#define TRUTHS IsVector v Bool =>
#define INDICES IsVector v Int =>
#include "../Immutable.inc"
