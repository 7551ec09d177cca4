-- What follows from a kind of vector's own operations on its array, offset and length. CONTEXT is what it needs of `a`.

itemCount :: Vector a -> Int
itemCount (Vector _ _ size) = size

mutableCount :: MVector s a -> Int
mutableCount (MVector _ _ size) = size

sliceOf :: Int -> Int -> Vector a -> Vector a
sliceOf from count (Vector array start _) = Vector array (start + from) count

mutableSliceOf :: Int -> Int -> MVector s a -> MVector s a
mutableSliceOf from count (MVector array start _) = MVector array (start + from) count

type instance Generic.Mutable Vector = MVector

instance CONTEXT Generic.MVector MVector a where
  basicLength = mutableCount
  basicUnsafeSlice = mutableSliceOf
  basicUnsafeNew = allocate
  basicUnsafeRead = readItem
  basicUnsafeWrite = writeItem
  basicUnsafeMove = moveItems

instance CONTEXT Generic.Vector Vector a where
  vectorLength = itemCount
  vectorSlice = sliceOf
  basicUnsafeFreeze = freezeInPlace
  basicUnsafeThaw = thawInPlace
  basicUnsafeIndexM v i = withItem v i return
  basicUnsafeCopy = copyItems
