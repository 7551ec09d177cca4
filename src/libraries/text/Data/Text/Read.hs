{-# LANGUAGE CPP #-}
-- | Reading numbers from the start of a text.
module Data.Text.Read (Reader, decimal, hexadecimal, signed, rational, double) where

import Data.Char (digitToInt, isDigit, isHexDigit)
import Data.Text (Text)
import qualified Data.Text as T

#include "Readers.inc"
