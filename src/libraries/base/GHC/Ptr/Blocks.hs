{-# LANGUAGE MagicHash #-}
-- | The numbered blocks, which live until they are freed. See Note [Pointers].
module GHC.Ptr.Blocks (number, release, addressOf, pointerAt) where

import Control.Concurrent.MVar
import Control.Monad (forM_)
import GHC.Base (isTrue#, sameMutableByteArray#)
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes
import GHC.IOArray
import GHC.Ptr

data Slot = Used !Bytes | Unused

-- | The slots, and the numbers that are free, of which there is no end.
data Table = Table !(IOArray Int Slot) [Int]

mallocedBlocks :: MVar Table
mallocedBlocks = unsafePerformIO (newIOArray (0, 63) Unused >>= \slots -> newMVar (Table slots [2 ..]))
{-# NOINLINE mallocedBlocks #-}

lastSlot :: IOArray Int Slot -> Int
lastSlot = snd . boundsIOArray

-- | A pointer to the start of the array, which the table now keeps alive.
number :: Bytes -> IO (Ptr a)
number bytes = modifyMVarMasked mallocedBlocks $ \(Table slots unused) -> do
  let chosen = head unused
  room <- if chosen <= lastSlot slots then return slots else do
    larger <- newIOArray (0, 2 * chosen) Unused
    forM_ [0 .. lastSlot slots] (\i -> unsafeReadIOArray slots i >>= unsafeWriteIOArray larger i)
    return larger
  unsafeWriteIOArray room chosen (Used bytes)
  let !rest = tail unused
  return (Table room rest, Ptr bytes (chosen * blockSpan))

slotOf :: IOArray Int Slot -> Int -> IO Slot
slotOf slots i = if i >= 0 && i <= lastSlot slots then unsafeReadIOArray slots i else return Unused

release :: Ptr a -> IO ()
release (Ptr _ 0) = return ()
release pointer@(Ptr (Bytes own) address) = modifyMVarMasked mallocedBlocks $ \(Table slots unused) -> do
  let !freed = blockNumber pointer
  slot <- slotOf slots freed
  case slot of
    Used (Bytes held) | isTrue# (sameMutableByteArray# own held) && address == freed * blockSpan ->
      (Table slots (freed : unused), ()) <$ unsafeWriteIOArray slots freed Unused
    _ -> ioError (userError "Foreign.free: the pointer is not from malloc, or was freed already")

-- | The pointer as a number to be stored. A block without a number gets one, and so is never freed.
addressOf :: Ptr a -> IO Int
addressOf pointer@(Ptr bytes address)
  | blockNumber pointer /= 1 = return address
  | otherwise = (\(Ptr _ start) -> start + address - blockSpan) <$> number bytes

pointerAt :: Int -> IO (Ptr a)
pointerAt address = do
  Table slots _ <- readMVar mallocedBlocks
  slot <- slotOf slots (address `quot` blockSpan)
  return $! case slot of
    Used bytes -> Ptr bytes address
    Unused -> nullPtr `plusPtr` address
