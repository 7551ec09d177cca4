-- Joining two maps, with a tactic for the keys that only one has and another for those that both have.
-- MAP is a map with keys of type KEY, which ORDERED constrains. MISSING(f) and MATCHED(f) are its tactics.
-- STORED is lazily or strictly.

merge
  :: ORDERED MISSING(Identity) a c -> MISSING(Identity) b c -> MATCHED(Identity) a b c -> MAP a -> MAP b -> MAP c
merge (Missing left _) (Missing right _) (Matched both) =
  Map.mergeWithKey (\k x y -> runIdentity (both k x y)) (runIdentity . left) (runIdentity . right)

-- | The effects come in the order of the keys.
mergeA :: Applicative f => ORDERED MISSING(f) a c -> MISSING(f) b c -> MATCHED(f) a b c -> MAP a -> MAP b -> f (MAP c)
mergeA (Missing _ left) (Missing _ right) (Matched both) a b = Lazy.traverseMaybeWithKey (const id) $
  Lazy.mergeWithKey (\k x y -> Just (both k x y)) (Lazy.mapWithKey left) (Lazy.mapWithKey right) a b

dropMissing :: Applicative f => MISSING(f) x y
dropMissing = Missing (const (pure Map.empty)) (\_ _ -> pure Nothing)

preserveMissing :: Applicative f => MISSING(f) x x
preserveMissing = Missing pure (\_ -> pure . Just)

mapMissing :: Applicative f => (KEY -> x -> y) -> MISSING(f) x y
mapMissing f = Missing (\m -> pure $! Map.mapWithKey f m) (\k x -> pure $! STORED (Just (f k x)))

mapMaybeMissing :: Applicative f => (KEY -> x -> Maybe y) -> MISSING(f) x y
mapMaybeMissing f = Missing (\m -> pure $! Map.mapMaybeWithKey f m) (\k x -> pure $! STORED (f k x))

filterMissing :: Applicative f => (KEY -> x -> Bool) -> MISSING(f) x x
filterMissing keep = Missing (\m -> pure $! Map.filterWithKey keep m) (\k x -> pure (x <$ guard (keep k x)))

traverseMissing :: Applicative f => (KEY -> x -> f y) -> MISSING(f) x y
traverseMissing f = traverseMaybeMissing (\k -> fmap Just . f k)

traverseMaybeMissing :: Applicative f => (KEY -> x -> f (Maybe y)) -> MISSING(f) x y
traverseMaybeMissing f = Missing (Map.traverseMaybeWithKey f) (\k -> fmap STORED . f k)

filterAMissing :: Applicative f => (KEY -> x -> f Bool) -> MISSING(f) x x
filterAMissing keep = traverseMaybeMissing (\k x -> (x <$) . guard <$> keep k x)

zipWithMatched :: Applicative f => (KEY -> x -> y -> z) -> MATCHED(f) x y z
zipWithMatched f = zipWithMaybeMatched (\k x y -> Just (f k x y))

zipWithMaybeMatched :: Applicative f => (KEY -> x -> y -> Maybe z) -> MATCHED(f) x y z
zipWithMaybeMatched f = Matched (\k x y -> pure (STORED (f k x y)))

zipWithAMatched :: Applicative f => (KEY -> x -> y -> f z) -> MATCHED(f) x y z
zipWithAMatched f = zipWithMaybeAMatched (\k x y -> Just <$> f k x y)

zipWithMaybeAMatched :: Applicative f => (KEY -> x -> y -> f (Maybe z)) -> MATCHED(f) x y z
zipWithMaybeAMatched f = Matched (\k x y -> STORED <$> f k x y)

runWhenMissing :: MISSING(f) x y -> KEY -> x -> f (Maybe y)
runWhenMissing (Missing _ one) = one

runWhenMatched :: MATCHED(f) x y z -> KEY -> x -> y -> f (Maybe z)
runWhenMatched (Matched both) = both
