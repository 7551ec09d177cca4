{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Pointers to memory that is freed once nothing refers to them, and their representation.
module GHC.ForeignPtr
  ( ForeignPtr (..), ForeignPtrContents (..), Finalizers, FinalizerPtr, FinalizerEnvPtr
  , newForeignPtr_, newConcForeignPtr, mallocForeignPtr, mallocForeignPtrBytes, mallocForeignPtrAlignedBytes
  , mallocPlainForeignPtr, mallocPlainForeignPtrBytes, mallocPlainForeignPtrAlignedBytes
  , addForeignPtrFinalizer, addForeignPtrFinalizerEnv, addForeignPtrConcFinalizer, finalizeForeignPtr
  , withForeignPtr, unsafeWithForeignPtr, touchForeignPtr, unsafeForeignPtrToPtr, castForeignPtr, plusForeignPtr
  ) where

import Data.IORef
import Foreign.Storable
import GHC.Base
import GHC.IORef (IORef (..))
import GHC.Ptr
import GHC.STRef (STRef (..))

data ForeignPtr a = ForeignPtr Addr# ForeignPtrContents

-- | What must stay alive for the address to be good. The variable is the key of the finalizers.
data ForeignPtrContents
  = PlainForeignPtr !(IORef Finalizers)
  | FinalPtr
  | MallocPtr (MutableByteArray# RealWorld) !(IORef Finalizers)
  | PlainPtr (MutableByteArray# RealWorld)

-- | Whether a weak pointer will run them, which only those in Haskell need; and what is still to run, newest first.
data Finalizers = Finalizers !Bool [IO ()]

type FinalizerPtr a = FunPtr (Ptr a -> IO ())
type FinalizerEnvPtr env a = FunPtr (Ptr env -> Ptr a -> IO ())

instance Eq (ForeignPtr a) where
  a == b = unsafeForeignPtrToPtr a == unsafeForeignPtrToPtr b

instance Ord (ForeignPtr a) where
  compare a b = compare (unsafeForeignPtrToPtr a) (unsafeForeignPtrToPtr b)

instance Show (ForeignPtr a) where
  showsPrec precedence = showsPrec precedence . unsafeForeignPtrToPtr

-- Making

newFinalizers :: IO (IORef Finalizers)
newFinalizers = newIORef (Finalizers False [])

newForeignPtr_ :: Ptr a -> IO (ForeignPtr a)
newForeignPtr_ (Ptr address) =
  newFinalizers >>= \finalizers -> return (ForeignPtr address $! PlainForeignPtr finalizers)

newConcForeignPtr :: Ptr a -> IO () -> IO (ForeignPtr a)
newConcForeignPtr pointer finalizer = do
  made <- newForeignPtr_ pointer
  made <$ addForeignPtrConcFinalizer made finalizer

pinned :: String -> (MutableByteArray# RealWorld -> ForeignPtrContents) -> Int -> Int -> IO (ForeignPtr a)
pinned function contents size@(I# bytes) (I# boundary)
  | size < 0 = errorWithoutStackTrace (function ++ ": size must be >= 0")
  | otherwise = IO $ \s -> case newAlignedPinnedByteArray# bytes boundary s of
      (# s', array #) -> let !kept = contents array in (# s', ForeignPtr (mutableByteArrayContents# array) kept #)
{-# INLINE pinned #-}

mallocForeignPtrAlignedBytes, mallocPlainForeignPtrAlignedBytes :: Int -> Int -> IO (ForeignPtr a)
mallocForeignPtrAlignedBytes size boundary =
  newFinalizers >>= \finalizers -> pinned "mallocForeignPtrBytes" (\array -> MallocPtr array finalizers) size boundary
mallocPlainForeignPtrAlignedBytes = pinned "mallocPlainForeignPtrBytes" PlainPtr

mallocForeignPtrBytes, mallocPlainForeignPtrBytes :: Int -> IO (ForeignPtr a)
mallocForeignPtrBytes size = mallocForeignPtrAlignedBytes size 16
mallocPlainForeignPtrBytes size = mallocPlainForeignPtrAlignedBytes size 16

mallocForeignPtr, mallocPlainForeignPtr :: forall a. Storable a => IO (ForeignPtr a)
mallocForeignPtr = mallocForeignPtrAlignedBytes (sizeOf (undefined :: a)) (alignment (undefined :: a))
mallocPlainForeignPtr = mallocPlainForeignPtrAlignedBytes (sizeOf (undefined :: a)) (alignment (undefined :: a))

-- Finalizers

finalizersOf :: ForeignPtrContents -> Maybe (IORef Finalizers)
finalizersOf (PlainForeignPtr finalizers) = Just finalizers
finalizersOf (MallocPtr _ finalizers) = Just finalizers
finalizersOf _ = Nothing

withFinalizers :: ForeignPtrContents -> (IORef Finalizers -> IO ()) -> IO ()
withFinalizers contents use =
  maybe (errorWithoutStackTrace "GHC.ForeignPtr: a plain pointer cannot have a finalizer") use (finalizersOf contents)

-- | C's run during a collection and Haskell's after it, so no order could be kept between them.
refuseMixing :: Bool -> IORef Finalizers -> IO ()
refuseMixing isInHaskell finalizers = readIORef finalizers >>= \(Finalizers isWatched due) ->
  when (isWatched /= isInHaskell && not (null due)) $
    errorWithoutStackTrace "GHC.ForeignPtr: attempt to mix Haskell and C finalizers in the same ForeignPtr"

addForeignPtrFinalizer :: FinalizerPtr a -> ForeignPtr a -> IO ()
addForeignPtrFinalizer (FunPtr function) = addCFinalizer function 0# nullAddr#

addForeignPtrFinalizerEnv :: FinalizerEnvPtr env a -> Ptr env -> ForeignPtr a -> IO ()
addForeignPtrFinalizerEnv (FunPtr function) (Ptr environment) = addCFinalizer function 1# environment

addCFinalizer :: Addr# -> Int# -> Addr# -> ForeignPtr a -> IO ()
addCFinalizer function hasEnvironment environment (ForeignPtr address contents) =
  withFinalizers contents $ \finalizers@(IORef (STRef key)) -> do
    refuseMixing False finalizers
    I# number <- IO $ \s -> case newCFinalizer# function address hasEnvironment environment s of
      (# s', number #) -> (# attachCFinalizer# key number contents s', I# number #)
    let run = IO (\s -> (# runCFinalizer# number s, () #))
    atomicModifyIORef' finalizers (\(Finalizers isWatched others) -> (Finalizers isWatched (run : others), ()))

addForeignPtrConcFinalizer :: ForeignPtr a -> IO () -> IO ()
addForeignPtrConcFinalizer pointer@(ForeignPtr _ contents) finalizer =
  withFinalizers contents $ \finalizers@(IORef (STRef key)) -> do
    refuseMixing True finalizers
    wasWatched <-
      atomicModifyIORef' finalizers (\(Finalizers was others) -> (Finalizers True (finalizer : others), was))
    when (not wasWatched) $
      IO (\s -> case mkWeak# key () (unIO (finalizeForeignPtr pointer)) s of (# s', _ #) -> (# s', () #))

finalizeForeignPtr :: ForeignPtr a -> IO ()
finalizeForeignPtr pointer@(ForeignPtr _ contents) = mapM_ run (finalizersOf contents) >> touchForeignPtr pointer
  where
    run finalizers =
      atomicModifyIORef' finalizers (\(Finalizers isWatched due) -> (Finalizers isWatched [], due)) >>= sequence_

-- Using

withForeignPtr, unsafeWithForeignPtr :: ForeignPtr a -> (Ptr a -> IO b) -> IO b
withForeignPtr (ForeignPtr address contents) use = IO (\s -> keepAlive# contents s (\s' -> unIO (use (Ptr address)) s'))
unsafeWithForeignPtr pointer use = use (unsafeForeignPtrToPtr pointer) >>= \result -> result <$ touchForeignPtr pointer
{-# INLINE withForeignPtr #-}
{-# INLINE unsafeWithForeignPtr #-}

touchForeignPtr :: ForeignPtr a -> IO ()
touchForeignPtr (ForeignPtr _ contents) = IO (\s -> (# touch# contents s, () #))

unsafeForeignPtrToPtr :: ForeignPtr a -> Ptr a
unsafeForeignPtrToPtr (ForeignPtr address _) = Ptr address

castForeignPtr :: ForeignPtr a -> ForeignPtr b
castForeignPtr (ForeignPtr address contents) = ForeignPtr address contents

plusForeignPtr :: ForeignPtr a -> Int -> ForeignPtr b
plusForeignPtr (ForeignPtr address contents) (I# distance) = ForeignPtr (plusAddr# address distance) contents
