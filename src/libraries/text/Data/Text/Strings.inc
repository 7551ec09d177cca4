-- What strict and lazy text both have, and a string of bytes does not.

#define TEXT Text
#include "../../../packed/Lines.inc"

replicate :: COUNT -> Text -> Text
replicate times = concat . List.replicate (fromIntegral times)

unfoldrN :: COUNT -> (a -> Maybe (Char, a)) -> a -> Text
unfoldrN limit step = pack . List.take (fromIntegral limit) . List.unfoldr step

zipWith :: (Char -> Char -> Char) -> Text -> Text -> Text
zipWith f a b = pack (List.zipWith f (unpack a) (unpack b))

toLower, toUpper, toCaseFold, strip, stripStart, stripEnd :: Text -> Text
toLower = map Char.toLower
toUpper = map Char.toUpper . replace (singleton '\xDF') (pack "SS")
toCaseFold = toLower . toUpper
strip = dropAround isSpace
stripStart = dropWhile isSpace
stripEnd = dropWhileEnd isSpace

dropAround :: (Char -> Bool) -> Text -> Text
dropAround skip = dropWhileEnd skip . dropWhile skip

justifyLeft, justifyRight, center :: COUNT -> Char -> Text -> Text
justifyLeft width filler s = s <> replicate (width - length s) (singleton filler)
justifyRight width filler s = replicate (width - length s) (singleton filler) <> s
center width filler s = justifyRight width filler (s <> replicate ((width - length s) `div` 2) (singleton filler))

chunksOf :: COUNT -> Text -> [Text]
chunksOf width s = case splitAt width s of (piece, rest) -> if null piece then [] else piece : chunksOf width rest

split :: (Char -> Bool) -> Text -> [Text]
split stop s = case break stop s of (piece, rest) -> piece : if null rest then [] else split stop (drop 1 rest)

splitOn :: Text -> Text -> [Text]
splitOn separator = if null separator then emptyError "splitOn" else go
  where
    go s = case breakOn separator s of
      (piece, rest) -> piece : if null rest then [] else go (drop (length separator) rest)

breakOnEnd :: Text -> Text -> (Text, Text)
breakOnEnd needle s = case breakOn (reverse needle) (reverse s) of (back, front) -> (reverse front, reverse back)

breakOnAll :: Text -> Text -> [(Text, Text)]
breakOnAll needle s = [splitAt (end - length needle) s | end <- List.tail (List.scanl after 0 pieces)]
  where
    pieces = List.init (splitOn needle s)
    after start piece = start + length piece + length needle

replace :: Text -> Text -> Text -> Text
replace old new = if null old then emptyError "replace" else intercalate new . splitOn old

count :: Text -> Text -> COUNT
count needle s = if null needle then emptyError "count" else fromIntegral (List.length (splitOn needle s) - 1)

commonPrefixes :: Text -> Text -> Maybe (Text, Text, Text)
commonPrefixes a b = case fromIntegral (List.length (List.takeWhile (\(x, y) -> x == y) (zip a b))) of
  0 -> Nothing
  shared -> Just (take shared a, drop shared a, drop shared b)

compareLength :: Text -> COUNT -> Ordering
compareLength s limit = compare (length (take (limit + 1) s)) limit
