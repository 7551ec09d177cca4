-- The array instances of one unboxed type of element. Programs name these instances in their
-- constraints, so there is one for each type rather than one for the class Element.

instance IArray UArray ELEMENT where
  bounds (UArray l u _ _) = (l, u)
  numElements (UArray _ _ count _) = count
  unsafeAt = packedAt
  unsafeArray limits = updating (\_ x -> x) (newZeroed limits)
  fromElements limits xs = runSTUArray (newListArray limits xs)
  unsafeReplace a = updating (\_ x -> x) (thawSTUArray a)
  unsafeAccum f a = updating f (thawSTUArray a)
  unsafeAccumArray f start limits = updating f (newFilled limits start)
  storageOf = Packed
  fromStorage = packedStorage

instance MArray (STUArray s) ELEMENT (ST s) where
  getBounds (STUArray l u _ _) = return (l, u)
  getNumElements (STUArray _ _ count _) = return count
  unsafeRead = readPacked
  unsafeWrite = writePacked
  newArray = newFilled
  newArray_ = newZeroed
  unsafeNewArray_ = newZeroed
  freezeStorage = freezePacked
  thawStorage = thawPacked

instance MArray IOUArray ELEMENT IO where
  getBounds (IOUArray (STUArray l u _ _)) = return (l, u)
  getNumElements (IOUArray (STUArray _ _ count _)) = return count
  unsafeRead (IOUArray a) i = stToIO (readPacked a i)
  unsafeWrite (IOUArray a) i x = stToIO (writePacked a i x)
  newArray limits x = inIO (newFilled limits x)
  newArray_ limits = inIO (newZeroed limits)
  unsafeNewArray_ = newArray_
  freezeStorage sharing (IOUArray a) = stToIO (freezePacked sharing a)
  thawStorage sharing storage = fmap inIO (thawPacked sharing storage)

#undef ELEMENT
