{-# LANGUAGE CPP #-}
module PackedSet (shared) where

import qualified Data.IntSet as S
import Trial

#include "Shared.inc"
