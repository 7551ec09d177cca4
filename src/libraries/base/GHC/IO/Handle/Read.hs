{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Reading characters from a handle. Its buffer holds bytes, which are decoded only as they are taken.
module GHC.IO.Handle.Read (hGetChar, hLookAhead, hGetLine, hGetContents, hIsEOF, hWaitForInput) where

import GHC.Base
import GHC.Conc.Thread (threadDelay)
import GHC.IO
import GHC.IO.Bytes
import GHC.IO.Descriptor
import GHC.IO.Exception
import GHC.IO.Handle.Open (closeStream)
import GHC.IO.Handle.Stream
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.List
import GHC.Num

-- | Whether so many bytes wait, after reading as much as that takes.
demand :: Stream -> Int -> IO Bool
demand stream count = do
  have <- waiting (input stream)
  if have >= count then return True else refill stream >>= \more -> if more then demand stream count else return False

-- | The waiting byte at an index.
peekByte :: Stream -> Int -> IO Int
peekByte (Stream _ _ _ (Buffer bytes start _) _) i = readIORef start >>= \from -> readByte bytes (from + i)

skip :: Stream -> Int -> IO ()
skip (Stream _ _ _ (Buffer _ start _) _) count = readIORef start >>= \from -> writeIORef start $! from + count

isUtf8 :: Settings -> Bool
isUtf8 current = case encoding current of
  Just Utf8 -> True
  _ -> False

-- | The next character and the bytes that it takes, or the end of the file.
data Next = Next !Char !Int | End

peekChar :: Stream -> IO Next
peekChar stream = demand stream 1 >>= \available -> if not available then return End else do
  current <- readIORef (settings stream)
  lead <- peekByte stream 0
  if lead == 13 && inputNL (newlines current) == CRLF then carriageReturn
  else if lead >= 0x80 && isUtf8 current then multiByte (sequenceLength lead)
  else return $! Next (unsafeChr lead) 1
  where
    carriageReturn = do
      more <- demand stream 2
      following <- if more then peekByte stream 1 else return 0
      return $! if following == 10 then Next '\n' 2 else Next '\r' 1
    multiByte size = do
      whole <- if size == 0 then return False else demand stream size
      from <- readIORef (bufferStart (input stream))
      code <- if whole then utf8At (bufferBytes (input stream)) from size else return (-1)
      if code < 0 then failWith InvalidArgument "invalid byte sequence" else return $! Next (unsafeChr code) size

-- | Takes the waiting characters that 'peekChar' is not needed for, up to the given byte or 2 kB, and puts them in
-- front of a list that is not evaluated. It gives 'Nothing' if there are none.
takeRun :: Stream -> Int -> String -> IO (Maybe String)
takeRun stream@(Stream _ _ _ (Buffer bytes start end) _) stopByte rest = do
  current <- readIORef (settings stream)
  from <- readIORef start
  limit <- fmap (min (from + 2048)) (readIORef end)
  let carriageReturn = if inputNL (newlines current) == CRLF then 13 else stopByte
      extend :: Int -> IO Int
      extend at = do
        next <- skipAscii bytes stopByte carriageReturn limit at
        lead <- if next < limit then readByte bytes next else return 0
        let size = sequenceLength lead
        if lead < 0x80 then return next
        else if not (isUtf8 current) then extend (next + 1)
        else if size == 0 || next + size > limit then return next
        else utf8At bytes next size >>= \code -> if code < 0 then return next else extend (next + size)
  to <- extend from
  writeIORef start to
  let decode = if isUtf8 current then decodeUtf8 else decodeLatin1
  if to == from then return Nothing else fmap Just (decode bytes from to rest)

-- | The first offset before the limit whose byte is one of the two given or is not ASCII; otherwise the limit.
skipAscii :: Bytes -> Int -> Int -> Int -> Int -> IO Int
skipAscii (Bytes array) (I# one) (I# other) (I# limit) (I# start) = IO (\s -> go start s)
  where
    go :: Int# -> State# RealWorld -> (# State# RealWorld, Int #)
    go at s
      | isTrue# (at >=# limit) = (# s, I# at #)
      | otherwise = case readInt8Array# array at s of
          (# s', byte #)
            | isTrue# (byte <# 0#) || isTrue# (byte ==# one) || isTrue# (byte ==# other) -> (# s', I# at #)
            | otherwise -> go (at +# 1#) s'

endOfFile :: IO a
endOfFile = failWith EOF ""

hGetChar, hLookAhead :: Handle -> IO Char
hGetChar handle = reading "hGetChar" handle $ \stream -> peekChar stream >>= \next -> case next of
  Next c size -> c <$ skip stream size
  End -> endOfFile
hLookAhead handle = reading "hLookAhead" handle $ \stream -> peekChar stream >>= \next -> case next of
  Next c _ -> return c
  End -> endOfFile

hGetLine :: Handle -> IO String
hGetLine handle = reading "hGetLine" handle (\stream -> collect stream [])
  where
    -- The pieces are in reverse order.
    collect stream pieces = takeRun stream 10 "" >>= \run -> case run of
      Just piece -> collect stream (piece : pieces)
      Nothing -> peekChar stream >>= \next -> case next of
        Next '\n' size -> skip stream size >> joined pieces
        Next c size -> skip stream size >> collect stream ([c] : pieces)
        End -> if null pieces then endOfFile else joined pieces
    joined [] = return ""
    joined (final : earlier) = return $! foldl' (flip (++)) final earlier

hGetContents :: Handle -> IO String
hGetContents handle = do
  reading "hGetContents" handle (\stream -> writeIORef (access stream) SemiClosed)
  lazyRead handle

-- | The handle is closed at the end of its file, or at the first error.
lazyRead :: Handle -> IO String
lazyRead handle = unsafeInterleaveIO $ withStream "hGetContents" handle $ \stream -> do
  state <- readIORef (access stream)
  case state of
    SemiClosed -> piece stream `catch` \problem -> closeStream stream >> ioError problem
    _ -> failWith IllegalOperation "delayed read on closed handle"
  where
    noByte = -1
    piece stream = do
      rest <- lazyRead handle
      takeRun stream noByte rest >>= \run -> case run of
        Just text -> return text
        Nothing -> peekChar stream >>= \next -> case next of
          Next c size -> (c : rest) <$ skip stream size
          End -> [] <$ closeStream stream

hIsEOF :: Handle -> IO Bool
hIsEOF handle = reading "hIsEOF" handle (\stream -> fmap not (demand stream 1))

-- | The limit is in milliseconds; a negative one means none.
hWaitForInput :: Handle -> Int -> IO Bool
hWaitForInput handle !limit = do
  ready <- reading "hWaitForInput" handle $ \stream -> do
    have <- waiting (input stream)
    willNotBlock <- if have > 0 || limit < 0 then return True else isReady (descriptor stream)
    when willNotBlock (demand stream 1 >>= \available -> when (not available) endOfFile)
    return willNotBlock
  let pause = min limit 5
  if ready || limit == 0 then return ready else threadDelay (pause * 1000) >> hWaitForInput handle (limit - pause)
