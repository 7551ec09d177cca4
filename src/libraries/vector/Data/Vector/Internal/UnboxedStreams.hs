{-# LANGUAGE CPP, ExistentialQuantification, NoImplicitPrelude #-}
-- | What the compiler calls in place of a pipeline of the functions of "Data.Vector.Unboxed".
module Data.Vector.Internal.UnboxedStreams where

import Control.Monad.ST (runST)
import Data.Packed.Internal hiding (Enum (..))
import Data.Vector.Internal.Unboxed
import qualified Data.Vector.Internal.UnboxedFunctions as V
import Data.Vector.Internal.Monad
import Data.Vector.Internal.Step
import Prelude (Enum)

#include "../Streams.inc"
