-- | The names of the tactics that join two maps.
module Data.IntMap.Internal.Merge where

import Data.Containers.Internal.Tactics
import Data.Functor.Identity (Identity)
import Data.IntMap.Lazy (IntMap)

type WhenMissing f = Missing IntMap f Int
type WhenMatched f = Matched f Int
type SimpleWhenMissing = WhenMissing Identity
type SimpleWhenMatched = WhenMatched Identity
