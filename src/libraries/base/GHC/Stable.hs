{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Numbers that stand for values, and keep them alive until they are freed.
module GHC.Stable
  ( StablePtr (..), newStablePtr, deRefStablePtr, freeStablePtr, castStablePtrToPtr, castPtrToStablePtr
  , make#, read#, free#
  ) where

import GHC.Base
import GHC.IO (uninterruptibleMask_, unsafePerformIO)
import GHC.MVar
import GHC.Ptr

data StablePtr a = StablePtr (StablePtr# a)

instance Eq (StablePtr a) where
  StablePtr a == StablePtr b = isTrue# (eqStablePtr# a b)

-- | An unused slot has the index of the next unused one. Slot 0 is never given out.
data Slot = forall a. Used a | Unused !Int

-- | The slots, and the first unused one, which may be just past the end.
data Table = Table (MutableArray# RealWorld Slot) !Int

-- | The runtime keeps it alive, through GHC.TopHandler.runCallback.
stablePointers :: MVar Table
stablePointers = unsafePerformIO (withRoomFor 1 >>= \(Table slots _) -> newMVar (Table slots 1))
{-# NOINLINE stablePointers #-}

withRoomFor :: Int -> IO Table
withRoomFor (I# count) = IO (\s -> case newArray# count (Unused 0) s of (# s', slots #) -> (# s', Table slots 0 #))

size :: Table -> Int
size (Table slots _) = I# (sizeofMutableArray# slots)

slotAt :: Table -> Int -> IO Slot
slotAt table@(Table slots _) index@(I# i)
  | index > 0 && index < size table = IO (readArray# slots i)
  | otherwise = return (Unused 0)

setSlot :: Table -> Int -> Slot -> IO ()
setSlot (Table slots _) (I# i) !slot = IO (\s -> (# writeArray# slots i slot s, () #))

doubled :: Table -> IO Table
doubled table@(Table slots unused) = do
  Table larger _ <- withRoomFor (2 * size table)
  IO (\s -> (# copyMutableArray# slots 0# larger 0# (sizeofMutableArray# slots) s, () #))
  let grown = Table larger unused
  grown <$ mapM_ (\i -> setSlot grown i (Unused (i + 1))) [size table .. size grown - 1]

-- | The change must not throw.
changing :: (Table -> IO (Table, a)) -> IO a
changing change = uninterruptibleMask_ $ do
  (!table, result) <- takeMVar stablePointers >>= change
  result <$ putMVar stablePointers table

-- | One that C has given to @hs_free_stable_ptr@, or null.
foreign import ccall unsafe "mpicensus_released_stable_ptr" takeReleased :: IO (Ptr ())

newStablePtr :: a -> IO (StablePtr a)
newStablePtr value = takeReleased >>= \released ->
  if released == nullPtr then occupySlot value else freeStablePtr (castPtrToStablePtr released) >> newStablePtr value

occupySlot :: a -> IO (StablePtr a)
occupySlot value = changing $ \old@(Table _ index@(I# i)) -> do
  table@(Table slots _) <- if index < size old then return old else doubled old
  slot <- slotAt table index
  setSlot table index (Used value)
  return (Table slots (case slot of { Unused next -> next; Used _ -> 0 }), StablePtr (intToStablePtr# i))

deRefStablePtr :: StablePtr a -> IO a
deRefStablePtr (StablePtr pointer) = do
  slot <- readMVar stablePointers >>= \table -> slotAt table (I# (stablePtrToInt# pointer))
  case slot of
    Used value -> return (unsafeCoerce# value)
    Unused _ -> errorWithoutStackTrace "deRefStablePtr: this is no stable pointer, or it has been freed"

freeStablePtr :: StablePtr a -> IO ()
freeStablePtr (StablePtr pointer) = changing $ \table@(Table slots unused) ->
  slotAt table index >>= \slot -> case slot of
    Used _ -> (Table slots index, ()) <$ setSlot table index (Unused unused)
    Unused _ -> return (table, ())
  where
    index = I# (stablePtrToInt# pointer)

castStablePtrToPtr :: StablePtr a -> Ptr ()
castStablePtrToPtr (StablePtr pointer) = Ptr (int2Addr# (stablePtrToInt# pointer))

castPtrToStablePtr :: Ptr () -> StablePtr a
castPtrToStablePtr (Ptr address) = StablePtr (intToStablePtr# (addr2Int# address))

-- What GHC.Prim links to.

make# :: a -> State# RealWorld -> (# State# RealWorld, StablePtr# a #)
make# value s = case unIO (newStablePtr value) s of (# s', StablePtr pointer #) -> (# s', pointer #)

read# :: StablePtr# a -> State# RealWorld -> (# State# RealWorld, a #)
read# pointer s = unIO (deRefStablePtr (StablePtr pointer)) s

free# :: StablePtr# a -> State# RealWorld -> State# RealWorld
free# pointer s = case unIO (freeStablePtr (StablePtr pointer)) s of (# s', _ #) -> s'
