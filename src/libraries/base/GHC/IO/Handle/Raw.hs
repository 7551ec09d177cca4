{-# LANGUAGE NoImplicitPrelude #-}

-- | Bytes in and out of a handle, whatever its encoding.
module GHC.IO.Handle.Raw (hGetBuf, hGetBufSome, hPutBuf, takeThrough) where

import GHC.Base
import GHC.IO.Bytes
import GHC.IO.Device
import GHC.IO.Handle.Stream
import GHC.IO.Handle.Types
import GHC.IORef
import GHC.Num
import GHC.Ptr

-- | Reads so many bytes, or fewer at the end of the file.
hGetBuf :: Handle -> Ptr a -> Int -> IO Int
hGetBuf handle pointer wanted = reading "hGetBuf" handle (\stream -> go stream 0)
  where
    go stream done = do
      count <- takeSome stream (pointer `plusPtr` done) (wanted - done)
      if count == 0 then return done else go stream $! done + count

-- | Waits for one byte at most.
hGetBufSome :: Handle -> Ptr a -> Int -> IO Int
hGetBufSome handle pointer wanted = reading "hGetBufSome" handle (\stream -> takeSome stream pointer wanted)

takeSome :: Stream -> Ptr a -> Int -> IO Int
takeSome stream@(Stream file _ _ buffer@(Buffer bytes start _) _) pointer@(Ptr target _) wanted = do
  to <- checkedOffset pointer wanted
  have <- waiting buffer
  if have > 0 || wanted == 0 then do
    from <- readIORef start
    let count = min have wanted
    copyBytes bytes from target to count
    count <$ (writeIORef start $! from + count)
  else if wanted >= capacity bytes then readSome file target to wanted
  else refill stream >>= \more -> if more then takeSome stream pointer wanted else return 0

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
hPutBuf handle pointer@(Ptr source _) count = writing "hPutBuf" handle $ \stream -> do
  from <- checkedOffset pointer count
  let Buffer bytes _ end = output stream
      go at left = when (left > 0) $ do
        used <- readIORef end
        let size = min left (capacity bytes - used)
        copyBytes source at bytes used size
        writeIORef end $! used + size
        when (size < left) (flushOutput stream)
        go (at + size) (left - size)
  go from count
  readIORef (settings stream) >>= \current -> case buffering current of
    BlockBuffering _ -> return ()
    _ -> flushOutput stream
