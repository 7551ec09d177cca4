-- The functions on items that a lazy ByteString has and a lazy Text does not, or has with another type.

#define LAZY ByteString
#include "../../../packed/ChunkItems.inc"

replicate :: Int64 -> ITEM -> ByteString
replicate wanted x = if wanted < 4096 then fromStrict (S.replicate (fromIntegral wanted) x) else take wanted (repeat x)

notElem :: ITEM -> ByteString -> Bool
notElem x = not . elem x

count :: ITEM -> ByteString -> Int64
count x = fromIntegral . foldlChunks (\total chunk -> total + S.count x chunk) 0

findIndex :: (ITEM -> Bool) -> ByteString -> Maybe Int64
findIndex wanted = go 0 . toChunks
  where
    go _ [] = Nothing
    go !passed (chunk : rest) = case S.findIndex wanted chunk of
      Nothing -> go (passed + S.length chunk) rest
      Just i -> Just (fromIntegral (passed + i))

elemIndex :: ITEM -> ByteString -> Maybe Int64
elemIndex x = findIndex (== x)

split :: ITEM -> ByteString -> [ByteString]
split x = splitWith (== x)

splitWith :: (ITEM -> Bool) -> ByteString -> [ByteString]
splitWith stop whole = if null whole then [] else go whole
  where
    go s = let (piece, rest) = break stop s in piece : if null rest then [] else go (drop 1 rest)

zipWith :: (ITEM -> ITEM -> a) -> ByteString -> ByteString -> [a]
zipWith f a b = List.zipWith f (unpack a) (unpack b)

elemIndices :: ITEM -> ByteString -> [Int64]
elemIndices x = findIndices (== x)

findIndices :: (ITEM -> Bool) -> ByteString -> [Int64]
findIndices wanted s = [i | (i, x) <- List.zip [0 ..] (unpack s), wanted x]

cons'
  :: ITEM -> ByteString -> ByteString
cons' x !s = cons x s
