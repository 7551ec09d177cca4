{-# LANGUAGE CPP, NoImplicitPrelude, TypeFamilies #-}
{-# LANGUAGE NoMonoLocalBinds #-}
-- | The functions of "Data.Vector.Storable", with the helper that it does not export.
module Data.Vector.Internal.StorableFunctions where

import qualified Control.Monad as Monad
import Control.Monad.ST (ST, runST)
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.List as List
import Data.Packed.Internal hiding (Enum (..))
import Data.Vector.Internal.Storable
import Data.Vector.Internal.Monad
import qualified Data.Vector.Storable.Mutable as M
import qualified GHC.IsList as Exts
import Prelude (Enum, maxBound)

#include "../Immutable.inc"
#include "../Instances.inc"
