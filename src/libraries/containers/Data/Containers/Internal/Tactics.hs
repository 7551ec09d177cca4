-- | The types of the tactics that join two maps, for any kind of map.
module Data.Containers.Internal.Tactics (Missing (..), Matched (..), lazily, strictly) where

-- | For the keys that only one map has: what to do with a whole map of them, and with one.
data Missing map f k x y = Missing (map x -> f (map y)) (k -> x -> f (Maybe y))

-- | For a key that both have.
newtype Matched f k x y z = Matched (k -> x -> y -> f (Maybe z))

-- | A tactic's result, as a lazy map and a strict one store it.
lazily, strictly :: Maybe a -> Maybe a
lazily = id
strictly result = result >>= (Just $!)
