{-# LANGUAGE CPP #-}
module OrderedSet (shared) where

import qualified Data.Set as S
import Trial

#include "Shared.inc"
