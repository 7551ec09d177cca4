{-# LANGUAGE CPP #-}
-- | The general way to join two maps of "Data.Map.Strict".
module Data.Map.Merge.Strict where

import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map

#include "Tactics.inc"
