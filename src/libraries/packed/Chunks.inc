-- A lazy list of slices, and the functions that do not look at an item.

-- | No chunk is empty.
newtype LAZY = Chunks [S.LAZY]

fromChunks :: [S.LAZY] -> LAZY
fromChunks = Chunks . List.filter (not . S.null)

toChunks :: LAZY -> [S.LAZY]
toChunks (Chunks chunks) = chunks

fromStrict :: S.LAZY -> LAZY
fromStrict s = fromChunks [s]

toStrict :: LAZY -> S.LAZY
toStrict = S.concat . toChunks

foldrChunks :: (S.LAZY -> a -> a) -> a -> LAZY -> a
foldrChunks f end = List.foldr f end . toChunks

foldlChunks :: (a -> S.LAZY -> a) -> a -> LAZY -> a
foldlChunks f start = List.foldl' f start . toChunks

empty :: LAZY
empty = Chunks []

null :: LAZY -> Bool
null = List.null . toChunks

length :: LAZY -> Int64
length = fromIntegral . foldlChunks (\total chunk -> total + S.length chunk) 0

append :: LAZY -> LAZY -> LAZY
append (Chunks a) (Chunks b) = Chunks (a List.++ b)

concat :: [LAZY] -> LAZY
concat = Chunks . List.concatMap toChunks

intercalate :: LAZY -> [LAZY] -> LAZY
intercalate separator = concat . List.intersperse separator

copy, cycle, reverse, tail, init :: LAZY -> LAZY
copy = Chunks . List.map S.copy . toChunks
cycle s = if null s then emptyError "cycle" else Chunks (List.cycle (toChunks s))
reverse = Chunks . foldlChunks (\done chunk -> S.reverse chunk : done) []
tail s = if null s then emptyError "tail" else drop 1 s
init (Chunks chunks) = case chunks of
  [] -> emptyError "init"
  [final] -> fromStrict (S.init final)
  chunk : rest -> Chunks (chunk : toChunks (init (Chunks rest)))

take, drop :: Int64 -> LAZY -> LAZY
take wanted = Chunks . go (fromIntegral wanted) . toChunks
  where
    go count _ | count <= 0 = []
    go count (chunk : rest) = S.take count chunk : go (count - S.length chunk) rest
    go _ [] = []
drop unwanted = Chunks . go (fromIntegral unwanted) . toChunks
  where
    go count chunks | count <= 0 = chunks
    go count (chunk : rest) =
      let left = S.drop count chunk in if S.null left then go (count - S.length chunk) rest else left : rest
    go _ [] = []

splitAt :: Int64 -> LAZY -> (LAZY, LAZY)
splitAt count s@(Chunks chunks) = case chunks of
  _ | count <= 0 -> (empty, s)
  [] -> (empty, empty)
  chunk : rest -> case S.splitAt (fromIntegral count) chunk of
    (front, back) | not (S.null back) -> (Chunks [front], Chunks (back : rest))
    _ -> let (Chunks front, back) = splitAt (count - fromIntegral (S.length chunk)) (Chunks rest)
         in (Chunks (chunk : front), back)

inits, tails :: LAZY -> [LAZY]
inits s = empty : case toChunks s of
  [] -> []
  chunk : rest -> List.map fromStrict (List.tail (S.inits chunk))
    List.++ List.map (Chunks . (chunk :) . toChunks) (List.tail (inits (Chunks rest)))
tails s = s : if null s then [] else tails (drop 1 s)

isPrefixOf, isSuffixOf :: LAZY -> LAZY -> Bool
isPrefixOf part = isJust . stripPrefix part
isSuffixOf part s = reverse part `isPrefixOf` reverse s

stripPrefix, stripSuffix :: LAZY -> LAZY -> Maybe LAZY
stripSuffix part s = reverse <$> stripPrefix (reverse part) (reverse s)
stripPrefix part s = case afterCommonStart part s of (left, rest) -> if null left then Just rest else Nothing

-- | What is left of each when their equal runs are dropped. The first chunks that are left then differ.
afterCommonStart :: LAZY -> LAZY -> (LAZY, LAZY)
afterCommonStart a@(Chunks (x : _)) b@(Chunks (y : _))
  | S.take count x == S.take count y = afterCommonStart (drop (fromIntegral count) a) (drop (fromIntegral count) b)
  where
    count = S.length (S.take (S.length x) y)
afterCommonStart a b = (a, b)

instance Eq LAZY where
  a == b = compare a b == EQ

instance Ord LAZY where
  compare a b = case afterCommonStart a b of (Chunks x, Chunks y) -> compare (listToMaybe x) (listToMaybe y)

instance Semigroup LAZY where
  (<>) = append

instance Monoid LAZY where
  mempty = empty
  mconcat = concat

instance NFData LAZY where
  rnf = rnf . toChunks

instance IsString LAZY where
  fromString = Chunks . List.map fromString . inPieces

instance Show LAZY where
  showsPrec precedence = showsPrec precedence . toStrict

instance Read LAZY where
  readsPrec precedence text = [(fromString found, rest) | (found, rest) <- readsPrec precedence text]

-- | Cuts a list into pieces that grow to the size of a chunk.
inPieces :: [a] -> [[a]]
inPieces = go 32
  where
    go _ [] = []
    go count items = case List.splitAt count items of (piece, rest) -> piece : go (min 4096 (2 * count)) rest
