{-# LANGUAGE CPP, ExistentialQuantification, NoImplicitPrelude #-}
-- | What the compiler calls in place of a pipeline of the functions of "Data.Vector".
module Data.Vector.Internal.BoxedStreams where

import Control.Monad.ST (runST)
import Data.Packed.Internal hiding (Enum (..))
import Data.Vector.Internal.Boxed
import qualified Data.Vector.Internal.BoxedFunctions as V
import Data.Vector.Internal.Monad
import Data.Vector.Internal.Step
import Prelude (Enum)

#include "../Streams.inc"
