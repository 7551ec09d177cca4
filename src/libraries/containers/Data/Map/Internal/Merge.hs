-- | The names of the tactics that join two maps.
module Data.Map.Internal.Merge where

import Data.Containers.Internal.Tactics
import Data.Functor.Identity (Identity)
import Data.Map.Lazy (Map)

type WhenMissing f k = Missing (Map k) f k
type WhenMatched = Matched
type SimpleWhenMissing k = WhenMissing Identity k
type SimpleWhenMatched = WhenMatched Identity
