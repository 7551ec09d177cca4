-- What all four interfaces to maps have in common.
with name f = trial name (\k xs ys -> f k (M.fromList xs) (M.fromList ys))

shared :: IO ()
shared = do
  with "query" $ \k a _ -> (M.lookup k a, M.member k a, M.findWithDefault 0 k a, M.size a, a M.!? k)
  with "near" $ \k a _ -> [f k a | f <- [M.lookupLT, M.lookupLE, M.lookupGT, M.lookupGE]]
  with "insert" $ \k a _ -> (M.insertWith (-) k 5 a, M.insertLookupWithKey three k 5 a)
  with "update" $ \k a _ -> (M.delete k a, M.adjustWithKey (+) k a, M.updateLookupWithKey (const half) k a)
  with "alter" $ \k a _ -> (M.alter (maybe (Just 1) half) k a, M.alterF (\x -> [Nothing, x]) k a)
  with "union" $ \_ a b -> (a <> b, M.unionWithKey three a b, M.unionsWith (-) [a, b, a])
  with "difference" $ \_ a b -> (a M.\\ b, M.differenceWith (\x y -> half (x + y)) a b)
  with "intersection" $ \_ a b -> (M.intersection a b, M.intersectionWith (-) a b, M.disjoint a b)
  with "merge" $ \_ a b -> M.mergeWithKey (\_ x y -> half (x - y)) (M.map negate) (M.filter odd) a b
  with "keys" $ \_ a b -> (M.restrictKeys a (M.keysSet b), M.withoutKeys a (M.keysSet b), M.compose a b)
  with "submap" $ \_ a b -> (M.isSubmapOf a (a <> b), M.isProperSubmapOf b b, compare a b, a == b)
  with "split" $ \k a _ -> (M.splitLookup k a, M.partition even a)
  with "views" $ \_ a _ -> (M.minViewWithKey a, M.maxView a, M.lookupMax a)
  with "ends" $ \_ a _ -> let b = M.insert 0 2 a in (M.updateMin half b, M.deleteMax b, M.findMin b)
  with "mapKeys" $ \_ a _ -> (M.mapKeys (`div` 3) a, M.mapKeysWith (-) (`div` 3) a)
  with "mapMaybe" $ \_ a _ -> (M.mapMaybe half a, M.mapEither (\x -> maybe (Left x) Right (half x)) a)
  with "accumulate" $ \_ a _ -> M.mapAccum (\s x -> (s + x, s)) 0 (M.filterWithKey (\k _ -> k >= 0) a)
  with "traverse" $ \_ a _ -> (traverse (\x -> ([x], x + 1)) a, M.traverseWithKey (\k x -> ([k], x)) a)
  with "folds" $ \_ a _ -> (M.foldr (-) 0 a, M.foldl' (-) 0 a, M.foldr' (-) 0 a, sum a, M.toDescList a)
  with "read" $ \_ a _ -> read (show (Just a)) == Just a
  trial "lists" $ \_ xs _ -> (M.fromListWith (-) xs, M.fromAscListWith (-) (sortOn fst xs))
  let one = M.singleton (1 :: Int) (1 :: Int)
      bottom = error "forced"
  strictness "insert" (M.insert 2 bottom one)
  strictness "insertWith" (M.insertWith (\_ old -> old) 1 bottom one)
  strictness "insertWith result" (M.insertWith bottom 1 1 one)
  strictness "fromList" (M.fromList [(1, 1), (2, bottom)] `asTypeOf` one)
  strictness "adjust" (M.adjust bottom 1 one)
  strictness "alter" (M.alter (const (Just bottom)) 1 one)
  strictness "map" (M.map bottom one)
  strictness "fmap" (fmap bottom one)
  strictness "unionWith" (M.unionWith bottom one one)
  strictness "findWithDefault" (M.findWithDefault bottom 1 one)
  strictness "rnf" (rnf (fmap (+ bottom) one))
  strictness "!" (one M.! 2)
  strictness "findMin" (M.findMin (M.delete 1 one))
  strictness "maximum" (maximum (M.delete 1 one))

half :: Int -> Maybe Int
half x = if even x then Just (x `div` 2) else Nothing

three :: Int -> Int -> Int -> Int
three k x y = k `mod` 3 + 2 * x - y
