-- The functions on mutable vectors.

-- What a function needs that looks at no item. Only the generic ones need anything.
#ifndef SHAPED
#define SHAPED
#endif

length :: SHAPED MVector s a -> Int
length v = mutableCount v

null :: SHAPED MVector s a -> Bool
null v = length v == 0

slice, unsafeSlice :: SHAPED Int -> Int -> MVector s a -> MVector s a
slice from count v = checkSlice from count (length v) (unsafeSlice from count v)
unsafeSlice from count v = mutableSliceOf from count v

take, drop :: SHAPED Int -> MVector s a -> MVector s a
take count v = unsafeSlice 0 (max 0 (min count (length v))) v
drop count v = let dropped = length (take count v) in unsafeSlice dropped (length v - dropped) v

splitAt :: SHAPED Int -> MVector s a -> (MVector s a, MVector s a)
splitAt count v = (take count v, drop count v)

init, tail :: SHAPED MVector s a -> MVector s a
init v = slice 0 (length v - 1) v
tail v = slice 1 (length v - 1) v

new, unsafeNew :: (PrimMonad s m, Item a) => Int -> m (MVector s a)
new size = checkSize size (primitive (allocate size))
unsafeNew = new

replicate :: (PrimMonad s m, Item a) => Int -> a -> m (MVector s a)
replicate size x = primitive (new (max 0 size) >>= \v -> v <$ set v x)

replicateM :: (PrimMonad s m, Item a) => Int -> m a -> m (MVector s a)
replicateM size action = generateM size (const action)

generate :: (PrimMonad s m, Item a) => Int -> (Int -> a) -> m (MVector s a)
generate size f = primitive (new (max 0 size) >>= \v -> v <$ forRange 0 size (\i -> writeItem v i (f i)))
{-# INLINE generate #-}

generateM :: (PrimMonad s m, Item a) => Int -> (Int -> m a) -> m (MVector s a)
generateM size f = new (max 0 size) >>= \v -> v <$ forRange 0 size (\i -> f i >>= unsafeWrite v i)

clone :: (PrimMonad s m, Item a) => MVector s a -> m (MVector s a)
clone v = grow v 0

grow, unsafeGrow :: (PrimMonad s m, Item a) => MVector s a -> Int -> m (MVector s a)
grow v extra = checkSize extra $ primitive (new (length v + extra) >>= \larger -> larger <$ moveItems larger v)
unsafeGrow = grow

read, unsafeRead :: (PrimMonad s m, Item a) => MVector s a -> Int -> m a
read v i = primitive (checkIndex i (length v) (readItem v i))
unsafeRead v i = primitive (readItem v i)
{-# INLINE read #-}
{-# INLINE unsafeRead #-}

write, unsafeWrite :: (PrimMonad s m, Item a) => MVector s a -> Int -> a -> m ()
write v i x = primitive (checkIndex i (length v) (writeItem v i x))
unsafeWrite v i x = primitive (writeItem v i x)
{-# INLINE write #-}
{-# INLINE unsafeWrite #-}

modify, unsafeModify :: (PrimMonad s m, Item a) => MVector s a -> (a -> a) -> Int -> m ()
modify v f i = primitive (read v i >>= \x -> writeItem v i (f x))
unsafeModify v f i = primitive (readItem v i >>= \x -> writeItem v i (f x))
{-# INLINE modify #-}
{-# INLINE unsafeModify #-}

modifyM :: (PrimMonad s m, Item a) => MVector s a -> (a -> m a) -> Int -> m ()
modifyM v f i = read v i >>= f >>= unsafeWrite v i

exchange :: (PrimMonad s m, Item a) => MVector s a -> Int -> a -> m a
exchange v i x = primitive (read v i >>= \old -> old <$ writeItem v i x)

swap, unsafeSwap :: (PrimMonad s m, Item a) => MVector s a -> Int -> Int -> m ()
swap v i j = primitive (read v i >>= exchange v j >>= writeItem v i)
unsafeSwap = swap

set :: (PrimMonad s m, Item a) => MVector s a -> a -> m ()
set v x = primitive (forRange 0 (length v) (\i -> writeItem v i x))

copy, move, unsafeCopy, unsafeMove :: (PrimMonad s m, Item a) => MVector s a -> MVector s a -> m ()
move target source =
  if length target == length source then primitive (moveItems target source) else vectorError "length mismatch"
copy = move
unsafeCopy = move
unsafeMove = move

mapM_ :: (PrimMonad s m, Item a) => (a -> m b) -> MVector s a -> m ()
mapM_ action = imapM_ (const action)

imapM_ :: (PrimMonad s m, Item a) => (Int -> a -> m b) -> MVector s a -> m ()
imapM_ action v = forRange 0 (length v) (\i -> unsafeRead v i >>= action i)

forM_ :: (PrimMonad s m, Item a) => MVector s a -> (a -> m b) -> m ()
forM_ = flip mapM_

iforM_ :: (PrimMonad s m, Item a) => MVector s a -> (Int -> a -> m b) -> m ()
iforM_ = flip imapM_

foldl'
  :: (PrimMonad s m, Item a) => (b -> a -> b) -> b -> MVector s a -> m b
foldl' f start v = primitive (go 0 start)
  where
    go i !total = if i < length v then readItem v i >>= go (i + 1) . f total else return total
