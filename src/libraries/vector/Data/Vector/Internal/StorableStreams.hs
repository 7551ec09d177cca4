{-# LANGUAGE CPP, ExistentialQuantification, NoImplicitPrelude #-}
-- | What the compiler calls in place of a pipeline of the functions of "Data.Vector.Storable".
module Data.Vector.Internal.StorableStreams where

import Control.Monad.ST (runST)
import Data.Packed.Internal hiding (Enum (..))
import Data.Vector.Internal.Storable
import qualified Data.Vector.Internal.StorableFunctions as V
import Data.Vector.Internal.Monad
import Data.Vector.Internal.Step
import Prelude (Enum)

#define WITHOUT_TUPLES
#include "../Streams.inc"
