-- The functions on items that a ByteString has and a Text does not, or has with another type.

#define PACKED ByteString
#include "../../../packed/Items.inc"

replicate :: Int -> ITEM -> ByteString
replicate wanted x = create (max 0 wanted) (\bytes -> forRange 0 wanted (\i -> PUT_ITEM bytes i x))

unfoldrN :: Int -> (a -> Maybe (ITEM, a)) -> a -> (ByteString, Maybe a)
unfoldrN limit step start = unsafePerformIO (newItems (max 0 limit) >>= \bytes -> go bytes 0 start)
  where
    go bytes i seed
      | i >= limit = (, Just seed) <$> frozen bytes i
      | Just (x, later) <- step seed = PUT_ITEM bytes i x >> go bytes (i + 1) later
      | otherwise = (, Nothing) <$> frozen bytes i
{-# INLINE unfoldrN #-}

notElem :: ITEM -> ByteString -> Bool
notElem x = not . elem x

count :: ITEM -> ByteString -> Int
count x = foldl' (\total y -> if x == y then total + 1 else total) 0

elemIndex, elemIndexEnd :: ITEM -> ByteString -> Maybe Int
elemIndex !x = findIndex (== x)
elemIndexEnd x s = case size (dropWhileEnd (/= x) s) of
  0 -> Nothing
  kept -> Just (kept - 1)

elemIndices :: ITEM -> ByteString -> [Int]
elemIndices x = findIndices (== x)

findIndices :: (ITEM -> Bool) -> ByteString -> [Int]
findIndices wanted s = [i | i <- [0 .. size s - 1], wanted (ITEM_AT s i)]

spanEnd, breakEnd :: (ITEM -> Bool) -> ByteString -> (ByteString, ByteString)
spanEnd keep s = splitAt (size (dropWhileEnd keep s)) s
breakEnd stop = spanEnd (not . stop)

split :: ITEM -> ByteString -> [ByteString]
split !x = splitWith (== x)

splitWith :: (ITEM -> Bool) -> ByteString -> [ByteString]
splitWith stop whole = if null whole then [] else go whole
  where
    go s = case break stop s of (piece, rest) -> piece : if null rest then [] else go (drop 1 rest)
{-# INLINE splitWith #-}

zipWith :: (ITEM -> ITEM -> a) -> ByteString -> ByteString -> [a]
zipWith f a b = List.zipWith f (unpack a) (unpack b)

unzip :: [(ITEM, ITEM)] -> (ByteString, ByteString)
unzip pairs = (pack (List.map fst pairs), pack (List.map snd pairs))

foldr1'
  :: (ITEM -> ITEM -> ITEM) -> ByteString -> ITEM
foldr1' f s = foldr' f (last s) (init s)
