{-# LANGUAGE CPP #-}
module LazyMap (shared) where

import Control.DeepSeq (rnf)
import Data.List (sortOn)
import qualified Data.Map.Lazy as M
import Trial

#include "Shared.inc"
