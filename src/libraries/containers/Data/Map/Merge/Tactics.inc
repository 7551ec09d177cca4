-- Joining two maps, with a tactic for the keys that only one has and another for those that both have.

newtype SimpleWhenMissing k x y = Missing (Map k x -> Map k y)
newtype SimpleWhenMatched k x y z = Matched (k -> x -> y -> Maybe z)

merge
  :: Ord k => SimpleWhenMissing k a c -> SimpleWhenMissing k b c -> SimpleWhenMatched k a b c
  -> Map k a -> Map k b -> Map k c
merge (Missing left) (Missing right) (Matched both) = Map.mergeWithKey both left right

dropMissing :: SimpleWhenMissing k x y
dropMissing = Missing (const Map.empty)

preserveMissing :: SimpleWhenMissing k x x
preserveMissing = Missing id

mapMissing :: (k -> x -> y) -> SimpleWhenMissing k x y
mapMissing = Missing . Map.mapWithKey

mapMaybeMissing :: (k -> x -> Maybe y) -> SimpleWhenMissing k x y
mapMaybeMissing = Missing . Map.mapMaybeWithKey

filterMissing :: (k -> x -> Bool) -> SimpleWhenMissing k x x
filterMissing = Missing . Map.filterWithKey

zipWithMatched :: (k -> x -> y -> z) -> SimpleWhenMatched k x y z
zipWithMatched f = Matched (\k x y -> Just (f k x y))

zipWithMaybeMatched :: (k -> x -> y -> Maybe z) -> SimpleWhenMatched k x y z
zipWithMaybeMatched = Matched
