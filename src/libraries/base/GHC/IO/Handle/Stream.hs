{-# LANGUAGE NoImplicitPrelude #-}

-- | Taking a handle's lock, and moving bytes between its buffers and its file.
module GHC.IO.Handle.Stream
  ( newHandle, withStream, reading, writing, openMode, blame
  , waiting, refill, append, flushOutput, discardInput
  ) where

import GHC.Base
import GHC.Conc.Thread (myThreadId, throwTo)
import GHC.Exception
import GHC.IO
import GHC.IO.Bytes
import GHC.IO.Descriptor
import GHC.IO.Exception
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.MVar
import GHC.Num

newHandle :: FilePath -> Int -> IOMode -> BufferMode -> Maybe TextEncoding -> IO Handle
newHandle name file mode bufferMode textEncoding = do
  stream <- pure (Stream file) <*> newIORef (Open mode)
                               <*> newIORef (Settings bufferMode textEncoding (NewlineMode LF LF))
                               <*> newBuffer (allowsReading mode)
                               <*> newBuffer (mode /= ReadMode)
  lock <- newMVar ()
  scratch <- newEmptyMVar
  return $! Handle name lock stream scratch
  where
    newBuffer needed = liftA3 Buffer (newBytes (if needed then 8192 else 0)) (newIORef 0) (newIORef 0)

-- | Runs an action under the lock, and names the operation and the handle in its errors. An asynchronous exception
-- stays one, so that a lazy read which it interrupts can be resumed.
withStream :: String -> Handle -> (Stream -> IO a) -> IO a
withStream operation handle action = mask_ $ do
  takeMVar (handleLock handle)
  (action (handleStream handle) <* unlock) `catchTraced` \thrown trail -> unlock >> recover thrown trail
  where
    unlock = putMVar (handleLock handle) ()
    recover thrown trail
      | Just problem <- fromException thrown = rethrow (toException (blame operation handle problem)) trail
      | Just (SomeAsyncException _) <- fromException thrown = do
          self <- myThreadId
          throwTo self thrown
          withStream operation handle action
      | otherwise = rethrow thrown trail

blame :: String -> Handle -> IOError -> IOError
blame operation handle problem =
  problem { ioe_handle = Just handle, ioe_location = operation, ioe_filename = Just (handleName handle) }

openMode :: Stream -> IO IOMode
openMode stream = readIORef (access stream) >>= \state -> case state of
  Open mode -> return mode
  SemiClosed -> failWith IllegalOperation "handle is semi-closed"
  Closed -> failWith IllegalOperation "handle is closed"

-- | 'withStream' for a handle that must allow the one or the other.
reading, writing :: String -> Handle -> (Stream -> IO a) -> IO a
reading operation handle action = withStream operation handle $ \stream -> openMode stream >>= \mode -> case mode of
  ReadMode -> action stream
  ReadWriteMode -> flushOutput stream >> action stream
  _ -> failWith IllegalOperation "handle is not open for reading"
writing operation handle action = withStream operation handle $ \stream -> openMode stream >>= \mode -> case mode of
  ReadMode -> failWith IllegalOperation "handle is not open for writing"
  ReadWriteMode -> discardInput stream >> action stream
  _ -> action stream

waiting :: Buffer -> IO Int
waiting (Buffer _ start end) = readIORef end >>= \to -> readIORef start >>= \from -> return $! to - from

clear :: Buffer -> IO ()
clear (Buffer _ start end) = writeIORef start 0 >> writeIORef end 0

-- | Reads more bytes after the few that wait, and tells whether there were any.
refill :: Stream -> IO Bool
refill (Stream file _ _ buffer@(Buffer bytes start end) _) = do
  from <- readIORef start
  kept <- waiting buffer
  copyBytes bytes from bytes 0 kept
  writeIORef start 0
  writeIORef end kept
  count <- readSome file bytes kept (capacity bytes - kept)
  writeIORef end $! kept + count
  return $! count > 0

-- | Adds so many bytes from the start of an array to the output. They are fewer than the buffer holds.
append :: Stream -> Bytes -> Int -> IO ()
append stream@(Stream _ _ _ _ (Buffer bytes _ end)) source count = do
  used <- readIORef end
  if used + count > capacity bytes
    then flushOutput stream >> append stream source count
    else copyBytes source 0 bytes used count >> (writeIORef end $! used + count)

flushOutput :: Stream -> IO ()
flushOutput stream@(Stream file _ _ _ buffer@(Buffer bytes start _)) = do
  from <- readIORef start
  count <- waiting buffer
  if count == 0 then clear buffer else do
    written <- writeSome file bytes from count
    writeIORef start $! from + written
    flushOutput stream

-- | Gives back to the file what was read ahead.
discardInput :: Stream -> IO ()
discardInput stream = do
  ahead <- waiting (input stream)
  when (ahead > 0) (() <$ seek (descriptor stream) RelativeSeek (negate ahead))
  clear (input stream)
