{-# LANGUAGE CPP #-}
module Unboxed (stages) where

import Control.Exception
import qualified Data.Vector.Unboxed as V

#include "stages.inc"
