-- Folds and scans of immutable vectors, pure and in a monad.

foldl, foldl'
  :: Item b => (a -> b -> a) -> a -> Vector b -> a
foldl f = ifoldl (\total _ -> f total)
foldl' f = ifoldl' (\total _ -> f total)
{-# INLINE foldl' #-}

ifoldl, ifoldl'
  :: Item b => (a -> Int -> b -> a) -> a -> Vector b -> a
ifoldl f start v = go start 0
  where
    go total i = if i < length v then withItem v i (\x -> go (f total i x) (i + 1)) else total
ifoldl' f start v = go start 0
  where
    go !total i = if i < length v then withItem v i (\x -> go (f total i x) (i + 1)) else total
{-# INLINE ifoldl' #-}

foldr, foldr'
  :: Item a => (a -> b -> b) -> b -> Vector a -> b
foldr f = ifoldr (const f)
foldr' f = ifoldr' (const f)
{-# INLINE foldr #-}

ifoldr, ifoldr'
  :: Item a => (Int -> a -> b -> b) -> b -> Vector a -> b
ifoldr f end v = go 0
  where
    go i = if i < length v then withItem v i (\x -> f i x (go (i + 1))) else end
ifoldr' f end v = go end (length v - 1)
  where
    go !total i = if i >= 0 then withItem v i (\x -> go (f i x total) (i - 1)) else total
{-# INLINE ifoldr #-}

foldl1, foldl1', foldr1
  :: Item a => (a -> a -> a) -> Vector a -> a
foldl1 f v = if null v then vectorError "empty vector" else foldl f (head v) (tail v)
foldl1' f v = if null v then vectorError "empty vector" else foldl' f (head v) (tail v)
foldr1 f v = if null v then vectorError "empty vector" else foldr f (last v) (init v)
{-# INLINE foldl1' #-}

foldMap :: (Item a, Monoid m) => (a -> m) -> Vector a -> m
foldMap f = foldr (\x rest -> f x <> rest) mempty

all, any :: Item a => (a -> Bool) -> Vector a -> Bool
all wanted = foldr (\x rest -> wanted x && rest) True
any wanted = foldr (\x rest -> wanted x || rest) False
{-# INLINE all #-}
{-# INLINE any #-}

and, or :: TRUTHS Vector Bool -> Bool
and = all id
or = any id

sum, product :: (Item a, Num a) => Vector a -> a
sum v = foldl' (+) 0 v
product v = foldl' (*) 1 v

maximum, minimum :: (Item a, Ord a) => Vector a -> a
maximum v = foldl1' max v
minimum v = foldl1' min v

-- | Of equal items the first is chosen.
maximumBy, minimumBy :: Item a => (a -> a -> Ordering) -> Vector a -> a
maximumBy order = foldl1' (\best x -> if order best x == LT then x else best)
minimumBy order = foldl1' (\best x -> if order best x == GT then x else best)

maxIndex, minIndex :: (Item a, Ord a) => Vector a -> Int
maxIndex = maxIndexBy compare
minIndex = minIndexBy compare

maxIndexBy, minIndexBy :: Item a => (a -> a -> Ordering) -> Vector a -> Int
maxIndexBy order = minIndexBy (flip order)
minIndexBy order v
  | null v = vectorError "empty vector"
  | otherwise = ifoldl' (\best i x -> if order (v ! best) x == GT then i else best) 0 v

scanl, scanl', prescanl, prescanl', postscanl, postscanl'
  :: (Item a, Item b) => (a -> b -> a) -> a -> Vector b -> Vector a
scanl f start v = fromListN (length v + 1) (List.scanl f start (toList v))
scanl' f start v = fromListN (length v + 1) (List.scanl' f start (toList v))
prescanl f start = init . scanl f start
prescanl' f start = init . scanl' f start
postscanl f start = tail . scanl f start
postscanl' f start = tail . scanl' f start

scanr, scanr', prescanr, postscanr
  :: (Item a, Item b) => (a -> b -> b) -> b -> Vector a -> Vector b
scanr f end = reverse . scanl (flip f) end . reverse
scanr' f end = reverse . scanl' (flip f) end . reverse
prescanr f end = tail . scanr f end
postscanr f end = init . scanr f end

scanl1, scanl1', scanr1
  :: Item a => (a -> a -> a) -> Vector a -> Vector a
scanl1 f v = if null v then v else scanl f (head v) (tail v)
scanl1' f v = if null v then v else scanl' f (head v) (tail v)
scanr1 f v = if null v then v else scanr f (last v) (init v)

-- In a monad

generateM :: (Monad m, Item a) => Int -> (Int -> m a) -> m (Vector a)
generateM size f = go 0 []
  where
    go i done = if i < size then f i >>= \x -> go (i + 1) (x : done) else return (reverse (fromListN size done))

replicateM :: (Monad m, Item a) => Int -> m a -> m (Vector a)
replicateM size = generateM size . const

mapM :: (Monad m, Item a, Item b) => (a -> m b) -> Vector a -> m (Vector b)
mapM = imapM . const

imapM :: (Monad m, Item a, Item b) => (Int -> a -> m b) -> Vector a -> m (Vector b)
imapM f v = generateM (length v) (\i -> withItem v i (f i))

forM :: (Monad m, Item a, Item b) => Vector a -> (a -> m b) -> m (Vector b)
forM = flip mapM

mapM_ :: (Monad m, Item a) => (a -> m b) -> Vector a -> m ()
mapM_ action = imapM_ (const action)
{-# INLINE mapM_ #-}

imapM_ :: (Monad m, Item a) => (Int -> a -> m b) -> Vector a -> m ()
imapM_ action v = forRange 0 (length v) (\i -> withItem v i (action i))
{-# INLINE imapM_ #-}

forM_ :: (Monad m, Item a) => Vector a -> (a -> m b) -> m ()
forM_ v action = mapM_ action v
{-# INLINE forM_ #-}

iforM_ :: (Monad m, Item a) => Vector a -> (Int -> a -> m b) -> m ()
iforM_ v action = imapM_ action v
{-# INLINE iforM_ #-}

zipWithM :: (Monad m, Item a, Item b, Item c) => (a -> b -> m c) -> Vector a -> Vector b -> m (Vector c)
zipWithM f a b = imapM (\i x -> withItem b i (f x)) (take (length b) a)

zipWithM_ :: (Monad m, Item a, Item b) => (a -> b -> m c) -> Vector a -> Vector b -> m ()
zipWithM_ f a b = imapM_ (\i x -> withItem b i (f x)) (take (length b) a)

filterM :: (Monad m, Item a) => (a -> m Bool) -> Vector a -> m (Vector a)
filterM keep = fmap fromList . Monad.filterM keep . toList

foldM, foldM'
  :: (Monad m, Item b) => (a -> b -> m a) -> a -> Vector b -> m a
foldM f = ifoldM (\total _ -> f total)
foldM' f start = foldM (\ !total -> f total) start >=> (return $!)

ifoldM :: (Monad m, Item b) => (a -> Int -> b -> m a) -> a -> Vector b -> m a
ifoldM f start v = go 0 start
  where
    go i total = if i < length v then withItem v i (f total i) >>= go (i + 1) else return total

foldM_ :: (Monad m, Item b) => (a -> b -> m a) -> a -> Vector b -> m ()
foldM_ f start v = () <$ foldM f start v

-- Instances
