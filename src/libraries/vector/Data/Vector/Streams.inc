-- The functions of Immutable.inc and Folds.inc, on items that are made only when they are asked for. Each has the
-- context and the parameters of its namesake, and a row in the compiler's table. See Note [Fusion of vectors].

infixl 9 !
infixr 5 ++

data Source a = Whole (Vector a) | forall s. Item a => Stream Size (s -> Step s a) s

whole :: Vector a -> Source a
whole = Whole
{-# INLINE whole #-}

open :: Item a => Source a -> (forall s. Size -> (s -> Step s a) -> s -> r) -> r
open (Stream size next start) use = use size next start
open (Whole v) use = use (Exactly (V.length v)) next 0
  where
    next i = if i < V.length v then withItem v i (\x -> Yield x $! i + 1) else Done
{-# INLINE open #-}

toVector :: Source a -> Vector a
toVector (Whole v) = v
toVector (Stream size next start) = case size of
  Exactly n -> within n
  AtMost n | n <= largestGuess -> within n
  _ -> V.unfoldr (\s -> case next s of { Done -> Nothing; Yield x later -> Just (x, later) }) start
  where
    largestGuess = 0x8000000
    within n = checkSize n $ runST $ do
      v <- allocate n
      let go !count s = case next s of
            Done -> V.unsafeSlice 0 count <$> freezeInPlace v
            Yield x later -> writeItem v count x >> go (count + 1) later
      go 0 start
{-# INLINE toVector #-}

-- Making

singleton :: Item a => a -> Source a
singleton x = replicate 1 x
{-# INLINE singleton #-}

replicate :: Item a => Int -> a -> Source a
replicate size x = generate size (\_ -> x)
{-# INLINE replicate #-}

generate :: Item a => Int -> (Int -> a) -> Source a
generate size f = Stream (Exactly (max 0 size)) (\i -> if i < size then Yield (f i) $! i + 1 else Done) 0
{-# INLINE generate #-}

fromList :: Item a => [a] -> Source a
fromList items = Stream Unknown next items
  where
    next [] = Done
    next (x : others) = Yield x others
{-# INLINE fromList #-}

fromListN :: Item a => Int -> [a] -> Source a
fromListN limit items = take limit (fromList items)
{-# INLINE fromListN #-}

unfoldr :: Item a => (b -> Maybe (a, b)) -> b -> Source a
unfoldr step start = Stream Unknown (\s -> case step s of { Nothing -> Done; Just (x, later) -> Yield x later }) start
{-# INLINE unfoldr #-}

unfoldrN :: Item a => Int -> (b -> Maybe (a, b)) -> b -> Source a
unfoldrN limit step start = take limit (unfoldr step start)
{-# INLINE unfoldrN #-}

iterateN :: Item a => Int -> (a -> a) -> a -> Source a
iterateN size f start = Stream (Exactly (max 0 size)) next (Counted 0 start)
  where
    next (Counted i before)
      | i >= size = Done
      | otherwise = let x = if i == 0 then before else f before in stored x (Yield x (Counted (i + 1) x))
{-# INLINE iterateN #-}

enumFromN :: (Item a, Num a) => a -> Int -> Source a
enumFromN start size = enumFromStepN start 1 size
{-# INLINE enumFromN #-}

enumFromStepN :: (Item a, Num a) => a -> a -> Int -> Source a
enumFromStepN !start !step size = Stream (Exactly (max 0 size)) next (Counted 0 start)
  where
    next (Counted i !x) = if i < size then let !later = x + step in Yield x (Counted (i + 1) later) else Done
{-# INLINE enumFromStepN #-}

enumFromTo :: (Item a, Enum a) => a -> a -> Source a
enumFromTo from to = fromList [from .. to]
{-# INLINE enumFromTo #-}

enumFromThenTo :: (Item a, Enum a) => a -> a -> a -> Source a
enumFromThenTo from next to = fromList [from, next .. to]
{-# INLINE enumFromThenTo #-}

-- Joining and cutting

cons :: Item a => a -> Source a -> Source a
cons x items = singleton x ++ items
{-# INLINE cons #-}

snoc :: Item a => Source a -> a -> Source a
snoc items x = items ++ singleton x
{-# INLINE snoc #-}

(++) :: Item a => Source a -> Source a -> Source a
front ++ back = open front $ \size first start -> open back $ \more second rest ->
  let next (Left (Both s t)) = case first s of
        Yield x later -> Yield x (Left (Both later t))
        Done -> next (Right t)
      next (Right t) = case second t of
        Yield x later -> Yield x (Right later)
        Done -> Done
   in Stream (added size more) next (Left (Both start rest))
{-# INLINE (++) #-}

concatMap :: (Item a, Item b) => (a -> Vector b) -> Source a -> Source b
concatMap f items = open items $ \_ step start ->
  let next (Counted i (Both piece s))
        | i < V.length piece = withItem piece i (\x -> Yield x (Counted (i + 1) (Both piece s)))
        | Yield x later <- step s = next (Counted 0 (Both (f x) later))
        | otherwise = Done
   in Stream Unknown next (Counted 0 (Both V.empty start))
{-# INLINE concatMap #-}

take :: Int -> Source a -> Source a
take count (Whole v) = Whole (V.take count v)
take count (Stream size step start) = Stream (smaller (Exactly (max 0 count)) size) next (Counted 0 start)
  where
    next (Counted i s) | i < count, Yield x later <- step s = Yield x (Counted (i + 1) later)
    next _ = Done
{-# INLINE take #-}

drop :: Int -> Source a -> Source a
drop count (Whole v) = Whole (V.drop count v)
drop count (Stream size step start) = Stream (resized (\n -> max 0 (n - max 0 count)) size) next (Counted count start)
  where
    next (Counted left s) = case step s of
      Yield x later -> if left > 0 then next (Counted (left - 1) later) else Yield x (Counted 0 later)
      Done -> Done
{-# INLINE drop #-}

tail :: Source a -> Source a
tail (Whole v) = Whole (V.tail v)
tail (Stream size step start) = case step start of
  Yield _ later -> Stream (resized (\n -> n - 1) size) step later
  Done -> Whole (V.tail V.empty)
{-# INLINE tail #-}

init :: Source a -> Source a
init (Whole v) = Whole (V.init v)
init (Stream size step start) = case step start of
  Yield x later -> Stream (resized (\n -> n - 1) size) next (Both x later)
  Done -> Whole (V.init V.empty)
  where
    next (Both held s) = case step s of
      Yield x later -> Yield held (Both x later)
      Done -> Done
{-# INLINE init #-}

takeWhile :: Item a => (a -> Bool) -> Source a -> Source a
takeWhile keep items = open items $ \size step start ->
  Stream (bound size) (\s -> case step s of { Yield x later | keep x -> Yield x later; _ -> Done }) start
{-# INLINE takeWhile #-}

dropWhile :: Item a => (a -> Bool) -> Source a -> Source a
dropWhile skip items = open items $ \size step start ->
  let next (Both isAtStart s) = case step s of
        Yield x later -> if isAtStart && skip x then next (Both True later) else Yield x (Both False later)
        Done -> Done
   in Stream (bound size) next (Both True start)
{-# INLINE dropWhile #-}

-- Mapping, zipping and filtering

map :: (Item a, Item b) => (a -> b) -> Source a -> Source b
map f items = open items $ \size step start ->
  Stream size (\s -> case step s of { Yield x later -> Yield (f x) later; Done -> Done }) start
{-# INLINE map #-}

imap :: (Item a, Item b) => (Int -> a -> b) -> Source a -> Source b
imap f items = open items $ \size step start ->
  let next (Counted i s) = case step s of
        Yield x later -> Yield (f i x) (Counted (i + 1) later)
        Done -> Done
   in Stream size next (Counted 0 start)
{-# INLINE imap #-}

zipped :: (Item a, Item b) => Source a -> Source b -> (forall s. Size -> (s -> Step s (a, b)) -> s -> r) -> r
zipped xs ys use = open xs $ \size first start -> open ys $ \other second rest ->
  use (smaller size other) (alongside first second) (Both start rest)
{-# INLINE zipped #-}

alongside :: (s -> Step s a) -> (t -> Step t b) -> Both s t -> Step (Both s t) (a, b)
alongside first second (Both s t)
  | Yield x s' <- first s, Yield y t' <- second t = Yield (x, y) (Both s' t')
  | otherwise = Done
{-# INLINE alongside #-}

zipWith :: (Item a, Item b, Item c) => (a -> b -> c) -> Source a -> Source b -> Source c
zipWith f xs ys = zipped xs ys $ \size step start ->
  Stream size (\s -> case step s of { Yield (x, y) later -> Yield (f x y) later; Done -> Done }) start
{-# INLINE zipWith #-}

izipWith :: (Item a, Item b, Item c) => (Int -> a -> b -> c) -> Source a -> Source b -> Source c
izipWith f xs ys = zipped xs ys $ \size step start ->
  let next (Counted i s) = case step s of
        Yield (x, y) later -> Yield (f i x y) (Counted (i + 1) later)
        Done -> Done
   in Stream size next (Counted 0 start)
{-# INLINE izipWith #-}

zipWith3 :: (Item a, Item b, Item c, Item d) => (a -> b -> c -> d) -> Source a -> Source b -> Source c -> Source d
zipWith3 f xs ys zs = zipped xs ys $ \size first start -> open zs $ \other third rest ->
  let next s = case alongside first third s of
        Yield ((x, y), z) later -> Yield (f x y z) later
        Done -> Done
   in Stream (smaller size other) next (Both start rest)
{-# INLINE zipWith3 #-}

filter :: Item a => (a -> Bool) -> Source a -> Source a
filter keep items = mapMaybe (\x -> if keep x then Just x else Nothing) items
{-# INLINE filter #-}

ifilter :: Item a => (Int -> a -> Bool) -> Source a -> Source a
ifilter keep items = imapMaybe (\i x -> if keep i x then Just x else Nothing) items
{-# INLINE ifilter #-}

mapMaybe :: (Item a, Item b) => (a -> Maybe b) -> Source a -> Source b
mapMaybe f items = open items $ \size step start ->
  let next s = case step s of
        Yield x later -> case f x of { Just y -> Yield y later; Nothing -> next later }
        Done -> Done
   in Stream (bound size) next start
{-# INLINE mapMaybe #-}

imapMaybe :: (Item a, Item b) => (Int -> a -> Maybe b) -> Source a -> Source b
imapMaybe f items = open items $ \size step start ->
  let next (Counted i s) = case step s of
        Yield x later -> case f i x of
          Just y -> Yield y (Counted (i + 1) later)
          Nothing -> next (Counted (i + 1) later)
        Done -> Done
   in Stream (bound size) next (Counted 0 start)
{-# INLINE imapMaybe #-}

findIndices :: Item a => (a -> Bool) -> Source a -> Source Int
findIndices wanted items = imapMaybe (\i x -> if wanted x then Just i else Nothing) items
{-# INLINE findIndices #-}

-- Scanning

-- | Gives what `pick` makes of the totals before and after each item.
scanning :: (Item a, Item b) => (a -> a -> a) -> (a -> b -> a) -> a -> Source b -> Source a
scanning pick f first items = open items $ \size step start ->
  let next (Both before s) = case step s of
        Yield x later -> let after = f before x in stored before (Yield (pick before after) (Both after later))
        Done -> Done
   in Stream size next (Both first start)
{-# INLINE scanning #-}

scanl :: (Item a, Item b) => (a -> b -> a) -> a -> Source b -> Source a
scanl f first items = cons first (postscanl f first items)
{-# INLINE scanl #-}

scanl' :: (Item a, Item b) => (a -> b -> a) -> a -> Source b -> Source a
scanl' f !first items = cons first (postscanl' f first items)
{-# INLINE scanl' #-}

prescanl :: (Item a, Item b) => (a -> b -> a) -> a -> Source b -> Source a
prescanl f first items = scanning const f first items
{-# INLINE prescanl #-}

prescanl' :: (Item a, Item b) => (a -> b -> a) -> a -> Source b -> Source a
prescanl' f first items = forcing (prescanl f first items)
{-# INLINE prescanl' #-}

postscanl :: (Item a, Item b) => (a -> b -> a) -> a -> Source b -> Source a
postscanl f first items = scanning (\_ after -> after) f first items
{-# INLINE postscanl #-}

postscanl' :: (Item a, Item b) => (a -> b -> a) -> a -> Source b -> Source a
postscanl' f !first items = forcing (postscanl f first items)
{-# INLINE postscanl' #-}

forcing :: Item a => Source a -> Source a
forcing items = open items $ \size step start ->
  Stream size (\s -> case step s of { Yield !x later -> Yield x later; Done -> Done }) start
{-# INLINE forcing #-}

-- Folding

length :: Source a -> Int
length (Whole v) = V.length v
length (Stream (Exactly size) _ _) = size
length items@Stream {} = foldl' (\count _ -> count + 1) 0 items
{-# INLINE length #-}

null :: Source a -> Bool
null (Whole v) = V.null v
null items@Stream {} = foldr (\_ _ -> False) True items
{-# INLINE null #-}

(!) :: Item a => Source a -> Int -> a
Whole v ! wanted = v V.! wanted
items ! wanted = open items $ \_ step start ->
  let go !i s = case step s of
        Yield x later -> if i == wanted then x else go (i + 1) later
        Done -> indexError wanted i
   in go 0 start
{-# INLINE (!) #-}

head :: Item a => Source a -> a
head items = items ! 0
{-# INLINE head #-}

last :: Item a => Source a -> a
last (Whole v) = V.last v
last items = open items $ \_ step start ->
  let go latest s = case step s of { Yield x later -> go x later; Done -> latest }
   in go (indexError (-1) 0) start
{-# INLINE last #-}

toList :: Item a => Source a -> [a]
toList items = foldr (:) [] items
{-# INLINE toList #-}

foldl :: Item b => (a -> b -> a) -> a -> Source b -> a
foldl f first items = ifoldl (\total _ x -> f total x) first items
{-# INLINE foldl #-}

ifoldl :: Item b => (a -> Int -> b -> a) -> a -> Source b -> a
ifoldl f first items = open items $ \_ step start ->
  let go total !i s = case step s of { Yield x later -> go (f total i x) (i + 1) later; Done -> total }
   in go first 0 start
{-# INLINE ifoldl #-}

foldl' :: Item b => (a -> b -> a) -> a -> Source b -> a
foldl' f first items = open items $ \_ step start -> strictly f step first start
{-# INLINE foldl' #-}

strictly :: (a -> b -> a) -> (s -> Step s b) -> a -> s -> a
strictly f step first start = go first start
  where
    go !total s = case step s of { Yield x later -> go (f total x) later; Done -> total }
{-# INLINE strictly #-}

ifoldl' :: Item b => (a -> Int -> b -> a) -> a -> Source b -> a
ifoldl' f first items = open items $ \_ step start ->
  let go !total !i s = case step s of { Yield x later -> go (f total i x) (i + 1) later; Done -> total }
   in go first 0 start
{-# INLINE ifoldl' #-}

foldl1' :: Item a => (a -> a -> a) -> Source a -> a
foldl1' f items = open items $ \_ step start -> case step start of
  Yield x later -> strictly f step x later
  Done -> vectorError "empty vector"
{-# INLINE foldl1' #-}

foldl1 :: Item a => (a -> a -> a) -> Source a -> a
foldl1 f items = open items $ \size step start -> case step start of
  Yield x later -> foldl f x (Stream size step later)
  Done -> vectorError "empty vector"
{-# INLINE foldl1 #-}

foldr :: Item a => (a -> b -> b) -> b -> Source a -> b
foldr f end items = open items $ \_ step start ->
  let go s = case step s of { Yield x later -> f x (go later); Done -> end }
   in go start
{-# INLINE foldr #-}

ifoldr :: Item a => (Int -> a -> b -> b) -> b -> Source a -> b
ifoldr f end items = open items $ \_ step start ->
  let go !i s = case step s of { Yield x later -> f i x (go (i + 1) later); Done -> end }
   in go 0 start
{-# INLINE ifoldr #-}

foldMap :: (Item a, Monoid m) => (a -> m) -> Source a -> m
foldMap f items = foldr (\x rest -> f x <> rest) mempty items
{-# INLINE foldMap #-}

all :: Item a => (a -> Bool) -> Source a -> Bool
all wanted items = foldr (\x rest -> wanted x && rest) True items
{-# INLINE all #-}

any :: Item a => (a -> Bool) -> Source a -> Bool
any wanted items = foldr (\x rest -> wanted x || rest) False items
{-# INLINE any #-}

and :: Source Bool -> Bool
and items = all id items
{-# INLINE and #-}

or :: Source Bool -> Bool
or items = any id items
{-# INLINE or #-}

sum :: (Item a, Num a) => Source a -> a
sum items = foldl' (+) 0 items
{-# INLINE sum #-}

product :: (Item a, Num a) => Source a -> a
product items = foldl' (*) 1 items
{-# INLINE product #-}

maximum :: (Item a, Ord a) => Source a -> a
maximum items = foldl1' max items
{-# INLINE maximum #-}

minimum :: (Item a, Ord a) => Source a -> a
minimum items = foldl1' min items
{-# INLINE minimum #-}

maximumBy :: Item a => (a -> a -> Ordering) -> Source a -> a
maximumBy order items = foldl1' (\best x -> if order best x == LT then x else best) items
{-# INLINE maximumBy #-}

minimumBy :: Item a => (a -> a -> Ordering) -> Source a -> a
minimumBy order items = foldl1' (\best x -> if order best x == GT then x else best) items
{-# INLINE minimumBy #-}

maxIndex :: (Item a, Ord a) => Source a -> Int
maxIndex items = maxIndexBy compare items
{-# INLINE maxIndex #-}

minIndex :: (Item a, Ord a) => Source a -> Int
minIndex items = minIndexBy compare items
{-# INLINE minIndex #-}

maxIndexBy :: Item a => (a -> a -> Ordering) -> Source a -> Int
maxIndexBy order items = minIndexBy (flip order) items
{-# INLINE maxIndexBy #-}

minIndexBy :: Item a => (a -> a -> Ordering) -> Source a -> Int
minIndexBy order items = open items $ \_ step start ->
  let go !place best !i s = case step s of
        Yield x later -> if order best x == GT then go i x (i + 1) later else go place best (i + 1) later
        Done -> place
   in case step start of { Yield x later -> go 0 x 1 later; Done -> vectorError "empty vector" }
{-# INLINE minIndexBy #-}

elem :: (Item a, Eq a) => a -> Source a -> Bool
elem x items = any (== x) items
{-# INLINE elem #-}

notElem :: (Item a, Eq a) => a -> Source a -> Bool
notElem x items = all (/= x) items
{-# INLINE notElem #-}

find :: Item a => (a -> Bool) -> Source a -> Maybe a
find wanted items = foldr (\x rest -> if wanted x then Just x else rest) Nothing items
{-# INLINE find #-}

findIndex :: Item a => (a -> Bool) -> Source a -> Maybe Int
findIndex wanted items = ifoldr (\i x rest -> if wanted x then Just i else rest) Nothing items
{-# INLINE findIndex #-}

elemIndex :: (Item a, Eq a) => a -> Source a -> Maybe Int
elemIndex x items = findIndex (== x) items
{-# INLINE elemIndex #-}

-- In a monad

mapM_ :: (Monad m, Item a) => (a -> m b) -> Source a -> m ()
mapM_ action items = foldr (\x rest -> action x >> rest) (return ()) items
{-# INLINE mapM_ #-}

imapM_ :: (Monad m, Item a) => (Int -> a -> m b) -> Source a -> m ()
imapM_ action items = ifoldr (\i x rest -> action i x >> rest) (return ()) items
{-# INLINE imapM_ #-}

forM_ :: (Monad m, Item a) => Source a -> (a -> m b) -> m ()
forM_ items action = mapM_ action items
{-# INLINE forM_ #-}

iforM_ :: (Monad m, Item a) => Source a -> (Int -> a -> m b) -> m ()
iforM_ items action = imapM_ action items
{-# INLINE iforM_ #-}

zipWithM_ :: (Monad m, Item a, Item b) => (a -> b -> m c) -> Source a -> Source b -> m ()
zipWithM_ f xs ys = zipped xs ys $ \_ step start ->
  let go s = case step s of { Yield (x, y) later -> f x y >> go later; Done -> return () }
   in go start
{-# INLINE zipWithM_ #-}

foldM :: (Monad m, Item b) => (a -> b -> m a) -> a -> Source b -> m a
foldM f first items = open items $ \_ step start ->
  let go total s = case step s of { Yield x later -> f total x >>= \after -> go after later; Done -> return total }
   in go first start
{-# INLINE foldM #-}

foldM' :: (Monad m, Item b) => (a -> b -> m a) -> a -> Source b -> m a
foldM' f first items = foldM (\ !total -> f total) first items >>= (return $!)
{-# INLINE foldM' #-}

foldM_ :: (Monad m, Item b) => (a -> b -> m a) -> a -> Source b -> m ()
foldM_ f first items = () <$ foldM f first items
{-# INLINE foldM_ #-}

#ifndef WITHOUT_TUPLES

indexed :: Item a => Source a -> Source (Int, a)
indexed items = imap (,) items
{-# INLINE indexed #-}

zip :: (Item a, Item b) => Source a -> Source b -> Source (a, b)
zip xs ys = zipWith (,) xs ys
{-# INLINE zip #-}

zip3 :: (Item a, Item b, Item c) => Source a -> Source b -> Source c -> Source (a, b, c)
zip3 xs ys zs = zipWith3 (,,) xs ys zs
{-# INLINE zip3 #-}

#endif
