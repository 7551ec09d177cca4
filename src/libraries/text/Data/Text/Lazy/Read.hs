{-# LANGUAGE CPP #-}
-- | Reading numbers from the start of a lazy text.
module Data.Text.Lazy.Read (Reader, decimal, hexadecimal, signed, rational, double) where

import Data.Char (digitToInt, isDigit, isHexDigit)
import Data.Text.Lazy (Text)
import qualified Data.Text.Lazy as T

#include "../Readers.inc"
