{-# LANGUAGE CPP #-}
module LazyIntMap (shared) where

import Control.DeepSeq (rnf)
import Data.List (sortOn)
import qualified Data.IntMap.Lazy as M
import Trial

#include "Shared.inc"
