-- | Signed integers of fixed sizes, whose arithmetic wraps around.
module Data.Int
  ( Int, Int8, Int16, Int32, Int64
  ) where

import GHC.Int
