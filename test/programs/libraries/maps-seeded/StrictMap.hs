{-# LANGUAGE CPP #-}
module StrictMap (shared) where

import Control.DeepSeq (rnf)
import Data.List (sortOn)
import qualified Data.Map.Strict as M
import Trial

#include "Shared.inc"
