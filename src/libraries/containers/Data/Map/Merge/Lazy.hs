{-# LANGUAGE CPP #-}
-- | The general way to join two maps of "Data.Map.Lazy".
module Data.Map.Merge.Lazy where

import Data.Map.Lazy (Map)
import qualified Data.Map.Lazy as Map

#include "Tactics.inc"
