-- | The class of mutable arrays, its boxed instances, and what can be done with any of them.
module Data.Array.Internal.Mutable
  ( MArray (..), Sharing (..), IOArray (..)
  , newListArray, readArray, writeArray, getElems, getAssocs, mapArray, mapIndices
  , freeze, thaw, unsafeFreeze, unsafeThaw
  ) where

import Control.Monad (when)
import Control.Monad.ST (RealWorld, ST, stToIO)
import qualified Control.Monad.ST.Lazy as Lazy
import Data.Array.Internal.Immutable
import GHC.Arr hiding (bounds, elems, listArray)
import GHC.IOArray (IOArray (..))

-- | Whether the result of freezing or thawing may use the memory of the original.
data Sharing = Copy | Share

class Monad m => MArray a e m where
  getBounds :: Ix i => a i e -> m (i, i)
  getNumElements :: Ix i => a i e -> m Int
  unsafeRead :: Ix i => a i e -> Int -> m e
  unsafeWrite :: Ix i => a i e -> Int -> e -> m ()

  newArray :: Ix i => (i, i) -> e -> m (a i e)
  newArray limits x = unsafeNewArray_ limits >>= \a -> fill a (repeat x) >> return a

  newArray_ :: Ix i => (i, i) -> m (a i e)
  newArray_ limits = newArray limits undefinedElement

  unsafeNewArray_ :: Ix i => (i, i) -> m (a i e)
  unsafeNewArray_ limits = newArray limits undefinedElement

  freezeStorage :: Sharing -> a i e -> m (Storage i e)
  freezeStorage _ _ = return Unknown

  thawStorage :: Sharing -> Storage i e -> Maybe (m (a i e))
  thawStorage _ _ = Nothing

undefinedElement :: a
undefinedElement = errorWithoutStackTrace "MArray: undefined array element"
{-# NOINLINE undefinedElement #-}

instance MArray (STArray s) e (ST s) where
  getBounds a = return $! boundsSTArray a
  getNumElements a = return $! numElementsSTArray a
  unsafeRead = unsafeReadSTArray
  unsafeWrite = unsafeWriteSTArray
  newArray = newSTArray
  freezeStorage Copy a = Boxed <$> freezeSTArray a
  freezeStorage Share a = Boxed <$> unsafeFreezeSTArray a
  thawStorage Copy (Boxed a) = Just (thawSTArray a)
  thawStorage Share (Boxed a) = Just (unsafeThawSTArray a)
  thawStorage _ _ = Nothing

instance MArray (STArray s) e (Lazy.ST s) where
  getBounds = Lazy.strictToLazyST . getBounds
  getNumElements = Lazy.strictToLazyST . getNumElements
  unsafeRead a i = Lazy.strictToLazyST (unsafeRead a i)
  unsafeWrite a i x = Lazy.strictToLazyST (unsafeWrite a i x)
  newArray limits x = Lazy.strictToLazyST (newArray limits x)
  freezeStorage sharing a = Lazy.strictToLazyST (freezeStorage sharing a)
  thawStorage sharing storage = Lazy.strictToLazyST <$> thawStorage sharing storage

instance MArray IOArray e IO where
  getBounds (IOArray a) = return $! boundsSTArray a
  getNumElements (IOArray a) = return $! numElementsSTArray a
  unsafeRead (IOArray a) i = stToIO (unsafeReadSTArray a i)
  unsafeWrite (IOArray a) i x = stToIO (unsafeWriteSTArray a i x)
  newArray limits x = IOArray <$> stToIO (newSTArray limits x)
  freezeStorage sharing (IOArray a) = stToIO (freezeStorage sharing a)
  thawStorage sharing storage = fmap IOArray . stToIO <$> thawStorage sharing storage

-- | Writes the list from the start of the array, for as long as both last.
fill :: (MArray a e m, Ix i) => a i e -> [e] -> m ()
fill a elements = do
  count <- getNumElements a
  let go !i xs
        | i < count, x : rest <- xs = unsafeWrite a i x >> go (i + 1) rest
        | otherwise = return ()
  go 0 elements

newListArray :: (MArray a e m, Ix i) => (i, i) -> [e] -> m (a i e)
newListArray limits elements = newArray_ limits >>= \a -> fill a elements >> return a

readArray :: (MArray a e m, Ix i) => a i e -> i -> m e
readArray a i = do
  limits <- getBounds a
  count <- getNumElements a
  unsafeRead a $! safeIndex limits count i
{-# INLINE readArray #-}

writeArray :: (MArray a e m, Ix i) => a i e -> i -> e -> m ()
writeArray a i x = do
  limits <- getBounds a
  count <- getNumElements a
  let !offset = safeIndex limits count i
  unsafeWrite a offset x
{-# INLINE writeArray #-}

getElems :: (MArray a e m, Ix i) => a i e -> m [e]
getElems a = getNumElements a >>= \count -> go (count - 1) []
  where go i rest = if i < 0 then return rest else unsafeRead a i >>= \x -> go (i - 1) (x : rest)

getAssocs :: (MArray a e m, Ix i) => a i e -> m [(i, e)]
getAssocs a = getBounds a >>= \limits -> zip (range limits) <$> getElems a

mapArray :: (MArray a x m, MArray a e m, Ix i) => (x -> e) -> a i x -> m (a i e)
mapArray f source = do
  count <- getNumElements source
  target <- getBounds source >>= newArray_
  let go i = when (i < count) (unsafeRead source i >>= unsafeWrite target i . f >> go (i + 1))
  go 0
  return target

mapIndices :: (MArray a e m, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> m (a i e)
mapIndices limits f source = mapM (readArray source . f) (range limits) >>= newListArray limits

freeze, unsafeFreeze :: (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
freeze = freezeWith Copy
unsafeFreeze = freezeWith Share

freezeWith :: (Ix i, MArray a e m, IArray b e) => Sharing -> a i e -> m (b i e)
freezeWith sharing a = do
  storage <- freezeStorage sharing a
  case fromStorage storage of
    Just frozen -> return frozen
    Nothing -> getBounds a >>= \limits -> getElems a >>= \xs -> return $! listArray limits xs

thaw, unsafeThaw :: (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
thaw = thawWith Copy
unsafeThaw = thawWith Share

thawWith :: (Ix i, IArray a e, MArray b e m) => Sharing -> a i e -> m (b i e)
thawWith sharing a = case thawStorage sharing (storageOf a) of
  Just thawed -> thawed
  Nothing -> newListArray (bounds a) (elems a)
