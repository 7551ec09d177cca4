-- What Data.Set and Data.IntSet have in common. The keys are spread over several bitmaps.
with name f = trial name (\k xs ys -> f (k * 21) (build xs) (build ys))
  where build = S.fromList . map (\(k, _) -> if k == minBound || k == maxBound then k else k * 21)

shared :: IO ()
shared = do
  with "query" $ \k a _ -> (S.member k a, S.size a, S.null a, S.toDescList a)
  with "near" $ \k a _ -> [f k a | f <- [S.lookupLT, S.lookupLE, S.lookupGT, S.lookupGE]]
  with "change" $ \k a _ -> (S.insert k a, S.delete k a, S.alterF (\x -> [x, not x]) k a)
  with "combine" $ \_ a b -> (a <> b, a S.\\ b, S.intersection a b, S.unions [a, b])
  with "compare" $ \_ a b -> (S.isSubsetOf a b, S.isProperSubsetOf a (a <> b), S.disjoint a b, a == b)
  with "split" $ \k a _ -> (S.splitMember k a, S.partition even a)
  with "views" $ \_ a _ -> (S.minView a, S.maxView a, S.deleteMin a)
  with "map" $ \_ a _ -> (S.map (`div` 50) a, S.filter odd a)
  with "folds" $ \_ a _ -> (S.foldr (-) 0 a, S.foldl (-) 0 a, S.foldr' (-) 0 a, S.foldl' (-) 0 a)
  with "read" $ \_ a _ -> read (show (Just a)) == Just a
  print (S.fromAscList [-65, -64, -1, 0, 0, 63, 63, 64 :: Int])
  strictness "findMin" (S.findMin S.empty :: Int)
