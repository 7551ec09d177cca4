{-# LANGUAGE CPP #-}
-- | The general way to join two maps of "Data.IntMap.Lazy".
module Data.IntMap.Merge.Lazy (module Data.IntMap.Merge.Lazy, module Data.IntMap.Internal.Merge) where

import Control.Monad (guard)
import Data.Containers.Internal.Tactics
import Data.Functor.Identity (Identity (..))
import Data.IntMap.Internal.Merge
import qualified Data.IntMap.Lazy as Lazy
import qualified Data.IntMap.Lazy as Map

#define MAP Map.IntMap
#define KEY Int
#define ORDERED
#define MISSING(f) WhenMissing f
#define MATCHED(f) WhenMatched f
#define STORED lazily
#include "../../Containers/Internal/Tactics.inc"
