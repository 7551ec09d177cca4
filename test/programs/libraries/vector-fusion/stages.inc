-- Every function that has a version on streams, on a stream. V is the kind of vector.
stages :: Int -> IO ()
stages n = do
  let odds :: Int -> V.Vector Int
      odds from = V.filter odd (V.enumFromN from n)
      shared = V.fromList [7, 3, 9, 3 :: Int]
  print (V.toList (V.singleton n), V.sum (V.replicate n 2.5) :: Double, V.product (V.generate n (+ 1)))
  print (V.toList (V.fromListN 2 [n ..]), V.toList (V.unfoldrN n (\i -> Just (i, 2 * i)) n), V.toList (V.iterateN n (* 2) n))
  print (V.toList (V.unfoldr (\i -> if i > 0 then Just (i, i - 2) else Nothing) n))
  print (V.toList (V.enumFromStepN (0 :: Double) 0.1 n), V.toList (V.enumFromTo 1 n), V.toList (V.enumFromThenTo n (n - 2) 0))
  print (V.cons 0 (odds 1), V.snoc (odds 1) 0, odds 1 V.++ shared V.++ odds 10, V.concatMap (V.enumFromTo 2) (odds 1))
  print (V.take 2 (odds 1), V.take (-1) (odds 1), V.drop 1 (odds 1), V.drop 99 (odds 1), V.drop (-1) (V.map succ shared))
  print (V.tail (V.cons 0 (odds 1)), V.init (V.snoc (odds 1) 0), V.sum (V.tail shared), V.sum (V.init (V.drop 1 shared)))
  print (V.takeWhile (< 4) (odds 1), V.dropWhile (< 4) (odds 1 V.++ shared), V.imap (*) (odds 1), V.indexed (odds 1))
  print (V.zipWith (-) (odds 1) shared, V.izipWith (\i a b -> i * a + b) shared (odds 1))
  print (V.zipWith3 (\a b c -> a * b - c) (odds 1) shared (odds 5), V.zip (odds 1) shared, V.zip3 shared (odds 1) (odds 3))
  print (V.ifilter (\i _ -> even i) (odds 1), V.mapMaybe (\x -> if x > 2 then Just (-x) else Nothing) (odds 1))
  print (V.imapMaybe (\i x -> if i > 0 then Just (i + x) else Nothing) (odds 1), V.findIndices (> 2) (odds 1))
  print (V.scanl (-) 1 (odds 1), V.scanl' (-) 1 (odds 1), V.prescanl (-) 1 (odds 1), V.prescanl' (-) 1 (odds 1))
  print (V.postscanl (-) 1 (odds 1), V.postscanl' (-) 1 (odds 1))
  print (V.length (odds 1), V.length (V.drop 2 (V.generate n id)), V.length (V.zip shared (V.replicate n 'x')), V.null (odds 1))
  print (V.foldl (-) 0 (odds 1), V.foldl' (-) 0 (odds 1), V.foldr (-) 0 (odds 1), V.foldMap show (odds 1))
  print (V.ifoldl (\a i x -> i * x - a) 0 (odds 1), V.ifoldl' (\a i x -> i * x - a) 0 (odds 1), V.ifoldr (\i x a -> i * x - a) 0 (odds 1))
  print (V.all odd (odds 1), V.any (> 4) (odds 1), V.and (V.map (> 1) (odds 1)), V.or (V.map (> 1) (odds 1)))
  print (V.elem 3 (odds 1), V.notElem 3 (odds 1), V.find (> 1) (odds 1), V.findIndex (> 1) (odds 1), V.elemIndex 5 (odds 1))
  let byRest a b = compare (a `mod` 4) (b `mod` 4)
  mapM_ attempt
    [ V.head (odds 1), V.last (odds 1), odds 1 V.! 2, V.foldl1 (-) (odds 1), V.foldl1' (-) (odds 1), V.maximum (odds 1)
    , V.minimum (odds 1), V.maximumBy byRest (odds 1), V.minimumBy byRest (odds 1), V.maxIndex (odds 1), V.minIndex (odds 1)
    , V.maxIndexBy byRest (odds 1), V.minIndexBy byRest (odds 1), V.sum (V.tail (odds 1)), V.sum (V.init (odds 1))
    , V.sum (V.take 2 (V.map (10 `div`) (V.fromList [1, 2, n - n]))), V.sum (V.map (10 `div`) (V.fromList [1, 2, n - n]))
    , V.length (V.map (10 `div`) (V.replicate n (n - n))) ]
  V.mapM_ (putStr . show) (odds 1) >> V.imapM_ (curry (putStr . show)) (odds 1)
  V.forM_ (odds 1) (putStr . show) >> V.iforM_ (odds 1) (curry (putStr . show))
  V.zipWithM_ (curry (putStr . show)) (odds 1) shared >> V.foldM_ (\a x -> a + x <$ putStr (show a)) 0 (odds 1)
  print (V.foldM (\a x -> [a + x, a]) 0 (odds 1), V.foldM' (\a x -> Just (a - x)) 0 (odds 1))

attempt :: Int -> IO ()
attempt value = try (evaluate value) >>= \result -> putStr (either (\(SomeException _) -> "!") show result ++ " ")
