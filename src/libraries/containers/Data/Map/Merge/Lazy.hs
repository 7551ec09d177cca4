{-# LANGUAGE CPP #-}
-- | The general way to join two maps of "Data.Map.Lazy".
module Data.Map.Merge.Lazy (module Data.Map.Merge.Lazy, module Data.Map.Internal.Merge) where

import Control.Monad (guard)
import Data.Containers.Internal.Tactics
import Data.Functor.Identity (Identity (..))
import Data.Map.Internal.Merge
import qualified Data.Map.Lazy as Lazy
import qualified Data.Map.Lazy as Map

#define MAP Map.Map k
#define KEY k
#define ORDERED Ord k =>
#define MISSING(f) WhenMissing f k
#define MATCHED(f) WhenMatched f k
#define STORED lazily
#include "../../Containers/Internal/Tactics.inc"
