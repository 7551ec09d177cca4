{-# LANGUAGE CPP #-}
module Boxed (stages) where

import Control.Exception
import qualified Data.Vector as V

#include "stages.inc"
