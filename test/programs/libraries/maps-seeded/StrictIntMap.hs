{-# LANGUAGE CPP #-}
module StrictIntMap (shared) where

import Control.DeepSeq (rnf)
import Data.List (sortOn)
import qualified Data.IntMap.Strict as M
import Trial

#include "Shared.inc"
