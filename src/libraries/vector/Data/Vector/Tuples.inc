-- The functions on vectors of tuples, for the kinds of vector that can hold a tuple of any of their items.

update :: Item a => Vector a -> Vector (Int, a) -> Vector a
update v changes = v // toList changes

accumulate :: (Item a, Item b) => (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
accumulate f v = accum f v . toList

indexed :: Item a => Vector a -> Vector (Int, a)
indexed = imap (,)

zip :: (Item a, Item b) => Vector a -> Vector b -> Vector (a, b)
zip = zipWith (,)

zip3 :: (Item a, Item b, Item c) => Vector a -> Vector b -> Vector c -> Vector (a, b, c)
zip3 = zipWith3 (,,)

unzip :: (Item a, Item b) => Vector (a, b) -> (Vector a, Vector b)
unzip v = (map fst v, map snd v)

unzip3 :: (Item a, Item b, Item c) => Vector (a, b, c) -> (Vector a, Vector b, Vector c)
unzip3 v = (map (\(x, _, _) -> x) v, map (\(_, y, _) -> y) v, map (\(_, _, z) -> z) v)
