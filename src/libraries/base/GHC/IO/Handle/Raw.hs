{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Bytes in and out of a handle, whatever its encoding.
module GHC.IO.Handle.Raw (getBytes, getSomeBytes, putBytes, hGetBuf, hGetBufSome, hPutBuf, takeThrough) where

import GHC.Base
import GHC.IO.Bytes
import GHC.IO.Descriptor
import GHC.IO.Handle.Stream
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.Num
import GHC.Ptr

-- | Reads so many bytes, or fewer at the end of the file.
getBytes :: Handle -> Bytes -> Int -> Int -> IO Int
getBytes handle target to wanted = reading "hGetBuf" handle (\stream -> go stream 0)
  where
    go stream done = do
      count <- takeSome stream target (to + done) (wanted - done)
      if count == 0 then return done else go stream $! done + count

-- | Waits for one byte at most.
getSomeBytes :: Handle -> Bytes -> Int -> Int -> IO Int
getSomeBytes handle target to wanted = reading "hGetBufSome" handle (\stream -> takeSome stream target to wanted)

-- | Bytes go to and from a pointer through an array, which is at most this large.
pieceSize :: Int
pieceSize = 32768

hGetBuf, hGetBufSome :: Handle -> Ptr a -> Int -> IO Int
hGetBuf handle pointer wanted = newBytes (max 0 (min wanted pieceSize)) >>= \piece ->
  let go done = do
        count <- getBytes handle piece 0 (min (capacity piece) (wanted - done))
        copyOut piece (pointer `plusPtr` done) count
        if count == pieceSize then go $! done + count else return $! done + count
   in if wanted <= 0 then return 0 else go 0
hGetBufSome handle pointer wanted = do
  piece <- newBytes (max 0 (min wanted pieceSize))
  count <- getSomeBytes handle piece 0 (capacity piece)
  count <$ copyOut piece pointer count

copyOut :: Bytes -> Ptr a -> Int -> IO ()
copyOut (Bytes array) (Ptr address) (I# count) =
  IO (\s -> (# copyMutableByteArrayToAddr# array 0# address count s, () #))

takeSome :: Stream -> Bytes -> Int -> Int -> IO Int
takeSome stream@(Stream file _ _ buffer@(Buffer bytes start _) _) target to wanted = do
  have <- waiting buffer
  if have > 0 || wanted == 0 then do
    from <- readIORef start
    let count = min have wanted
    copyBytes bytes from target to count
    count <$ (writeIORef start $! from + count)
  else if wanted >= capacity bytes then readSome file target to wanted
  else refill stream >>= \more -> if more then takeSome stream target to wanted else return 0

-- | A copy of the waiting bytes before the given one, and whether that was reached and taken too. It gives 'Nothing' at
-- the end of the file.
takeThrough :: Int -> Stream -> IO (Maybe (Bytes, Bool))
takeThrough stop stream@(Stream _ _ _ buffer@(Buffer bytes start end) _) = do
  have <- waiting buffer
  available <- if have > 0 then return True else refill stream
  from <- readIORef start
  limit <- readIORef end
  let search at
        | at == limit = return at
        | otherwise = readByte bytes at >>= \byte -> if byte == stop then return at else search (at + 1)
  to <- search from
  piece <- newBytes (to - from)
  copyBytes bytes from piece 0 (to - from)
  writeIORef start $! min limit (to + 1)
  return (if available then Just (piece, to < limit) else Nothing)

hPutBuf :: Handle -> Ptr a -> Int -> IO ()
hPutBuf handle (Ptr address) = putWith handle $ \(I# from) (Bytes target) (I# to) (I# count) ->
  IO (\s -> (# copyAddrToByteArray# (plusAddr# address from) target to count s, () #))

putBytes :: Handle -> Bytes -> Int -> Int -> IO ()
putBytes handle source start = putWith handle (\from -> copyBytes source (start + from))

-- | Given how to copy from an offset of the source.
putWith :: Handle -> (Int -> Bytes -> Int -> Int -> IO ()) -> Int -> IO ()
putWith handle copy count = writing "hPutBuf" handle $ \stream -> do
  let Buffer bytes _ end = output stream
      go at left = when (left > 0) $ do
        used <- readIORef end
        let size = min left (capacity bytes - used)
        copy at bytes used size
        writeIORef end $! used + size
        when (size < left) (flushOutput stream)
        go (at + size) (left - size)
  go 0 count
  readIORef (settings stream) >>= \current -> case buffering current of
    BlockBuffering _ -> return ()
    _ -> flushOutput stream
