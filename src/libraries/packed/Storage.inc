-- A slice of an array of bytes. Offsets and sizes count units of WIDTH bytes, and none is checked. An item takes one
-- unit or, in a text, two: the module says how many at most, and how to step over them.

data PACKED = CONSTRUCTOR ByteArray# !Int !Int

size :: PACKED -> Int
size (CONSTRUCTOR _ _ count) = count

nothing :: PACKED
nothing = create 0 (\_ -> return ())
{-# NOINLINE nothing #-}

-- | From one index up to another. It shares the array, and so keeps all of it alive.
between :: Int -> Int -> PACKED -> PACKED
between from to (CONSTRUCTOR array start _)
  | from < to = CONSTRUCTOR array (start + from) (to - from)
  | otherwise = nothing
{-# INLINE between #-}

cutAt :: Int -> PACKED -> (PACKED, PACKED)
cutAt at s = let !front = between 0 at s; !back = between at (size s) s in (front, back)
{-# INLINE cutAt #-}

#ifndef NEW_BYTES
#define NEW_BYTES newBytes
#endif

newItems :: Int -> IO Bytes
newItems count = NEW_BYTES (count * WIDTH)

-- | The first so many units of an array that is not written again. It is copied if much of it would be waste.
frozen :: Bytes -> Int -> IO PACKED
frozen bytes@(Bytes array) count
  | capacity bytes - count * WIDTH >= 8 = do
      exact <- newItems count
      copyBytes bytes 0 exact 0 (count * WIDTH)
      frozen exact count
  | otherwise = IO $ \s -> case unsafeFreezeByteArray# array s of
      (# later, kept #) -> let !result = CONSTRUCTOR kept 0 count in (# later, result #)

create :: Int -> (Bytes -> IO ()) -> PACKED
create count fill = createUpTo count (\bytes -> count <$ fill bytes)
{-# INLINE create #-}

-- | The action says how many units it wrote.
createUpTo :: Int -> (Bytes -> IO Int) -> PACKED
createUpTo limit fill = unsafePerformIO (newItems limit >>= \bytes -> fill bytes >>= frozen bytes)
{-# INLINE createUpTo #-}

copyTo :: Bytes -> Int -> PACKED -> IO ()
copyTo (Bytes target) at (CONSTRUCTOR array start count) = case (start * WIDTH, at * WIDTH, count * WIDTH) of
  (I# from, I# to, I# bytes) -> IO (\s -> case copyByteArray# array from target to bytes s of s' -> (# s', () #))

-- | Writes the items as they come, into an array that doubles.
unfolding :: (Bytes -> Int -> item -> IO Int) -> (seed -> Maybe (item, seed)) -> seed -> PACKED
unfolding put step start = unsafePerformIO (newItems 8 >>= \bytes -> go bytes 0 start)
  where
    go !bytes !count seed = case step seed of
      Nothing -> frozen bytes count
      Just (item, later) -> do
        room <- if (count + widestItem) * WIDTH <= capacity bytes then return bytes else doubled bytes
        next <- put room count item
        go room next later
{-# INLINE unfolding #-}

doubled :: Bytes -> IO Bytes
doubled bytes = NEW_BYTES (2 * capacity bytes) >>= \larger -> larger <$ copyBytes bytes 0 larger 0 (capacity bytes)

-- | As memcmp, on so many units from the start of each.
compareStarts :: Int -> PACKED -> PACKED -> Int
compareStarts count (CONSTRUCTOR one from _) (CONSTRUCTOR other at _) =
  case (from * WIDTH, at * WIDTH, count * WIDTH) of
    (I# i, I# j, I# bytes) -> I# (compareByteArrays# one i other j bytes)

-- | Of the first item that is wanted, or else the size.
offsetOf :: (PACKED -> Int -> item) -> (item -> Bool) -> PACKED -> Int
offsetOf itemAt wanted s = go 0
  where
    go i = if i >= size s || (wanted $! itemAt s i) then i else go (after s i)
{-# INLINE offsetOf #-}

-- | The first offset at which the second slice has the first.
search :: PACKED -> PACKED -> Maybe Int
search needle haystack = go 0
  where
    go i
      | i + size needle > size haystack = Nothing
      | compareStarts (size needle) needle (between i (size haystack) haystack) == 0 = Just i
      | otherwise = go (i + 1)

characters :: PACKED -> String
characters s = go 0
  where
    go i = if i < size s then let !c = charAt s i in c : go (after s i) else []

instance Eq PACKED where
  a == b = size a == size b && compareStarts (size a) a b == 0

instance Semigroup PACKED where
  a <> b
    | size a == 0 = b
    | size b == 0 = a
    | otherwise = create (size a + size b) (\bytes -> copyTo bytes 0 a >> copyTo bytes (size a) b)

instance Monoid PACKED where
  mempty = nothing
  mconcat [only] = only
  mconcat pieces = create (sum (map size pieces)) (\bytes -> go bytes 0 pieces)
    where
      go _ !_ [] = return ()
      go bytes at (piece : rest) = copyTo bytes at piece >> go bytes (at + size piece) rest

instance NFData PACKED where
  rnf !_ = ()

instance IsString PACKED where
  fromString = unfolding putChar uncons

instance Show PACKED where
  showsPrec precedence text = showsPrec precedence (characters text)

instance Read PACKED where
  readsPrec precedence text = [(fromString found, rest) | (found, rest) <- readsPrec precedence text]
