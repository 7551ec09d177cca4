{-# LANGUAGE NoImplicitPrelude #-}

-- | Asking about a handle, setting it, and moving within its file.
module GHC.IO.Handle.Control
  ( Handle, BufferMode (..), SeekMode (..), HandlePosn (..), Newline (..), NewlineMode (..)
  , hClose, hFlush, hSetBuffering, hGetBuffering, hSetBinaryMode, hSetEncoding, hGetEncoding, hSetNewlineMode
  , nativeNewline, noNewlineTranslation, nativeNewlineMode, universalNewlineMode
  , hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable, hIsTerminalDevice, hSetEcho, hGetEcho
  , hSeek, hTell, hGetPosn, hSetPosn, hFileSize, hSetFileSize
  ) where

import GHC.Base
import GHC.IO.Descriptor
import GHC.IO.Encoding (getLocaleEncoding)
import GHC.IO.Exception
import GHC.IO.Handle.Open
import GHC.IO.Handle.Stream
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.Num
import GHC.Real
import GHC.Show

hFlush :: Handle -> IO ()
hFlush handle = writing "hFlush" handle flushOutput

whileOpen :: String -> Handle -> (Stream -> IO a) -> IO a
whileOpen operation handle action = withStream operation handle (\stream -> openMode stream >> action stream)

-- Settings

-- | A semi-closed handle may still be set.
configure :: String -> Handle -> (Settings -> Settings) -> IO ()
configure operation handle change = withStream operation handle $ \stream -> do
  state <- readIORef (access stream)
  case state of
    Closed -> failWith IllegalOperation "handle is closed"
    _ -> readIORef (settings stream) >>= \old -> writeIORef (settings stream) $! change old

hSetBuffering :: Handle -> BufferMode -> IO ()
hSetBuffering _ (BlockBuffering (Just size)) | size <= 0 =
  ioError (IOError Nothing InvalidArgument "hSetBuffering" problem Nothing Nothing)
  where
    problem = "illegal buffer size " ++ showsPrec 9 size ""
hSetBuffering handle !mode = configure "hSetBuffering" handle (\old -> old { buffering = mode })

hGetBuffering :: Handle -> IO BufferMode
hGetBuffering handle = whileOpen "hGetBuffering" handle (fmap buffering . readIORef . settings)

hSetBinaryMode :: Handle -> Bool -> IO ()
hSetBinaryMode handle binary = do
  chosen <- if binary then return Nothing else fmap Just getLocaleEncoding
  configure "hSetBinaryMode" handle (\old -> old { encoding = chosen, newlines = noNewlineTranslation })

hSetEncoding :: Handle -> TextEncoding -> IO ()
hSetEncoding handle !chosen = configure "hSetEncoding" handle (\old -> old { encoding = Just chosen })

hGetEncoding :: Handle -> IO (Maybe TextEncoding)
hGetEncoding handle = withStream "hGetEncoding" handle (fmap encoding . readIORef . settings)

hSetNewlineMode :: Handle -> NewlineMode -> IO ()
hSetNewlineMode handle !mode = configure "hSetNewlineMode" handle (\old -> old { newlines = mode })

nativeNewline :: Newline
nativeNewline = LF

noNewlineTranslation, nativeNewlineMode, universalNewlineMode :: NewlineMode
noNewlineTranslation = NewlineMode LF LF
nativeNewlineMode = NewlineMode nativeNewline nativeNewline
universalNewlineMode = NewlineMode CRLF nativeNewline

-- Questions

hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable, hIsTerminalDevice :: Handle -> IO Bool
hIsOpen handle = withStream "hIsOpen" handle $ \stream -> readIORef (access stream) >>= \state -> case state of
  Open _ -> return True
  _ -> return False
hIsClosed handle = withStream "hIsClosed" handle $ \stream -> readIORef (access stream) >>= \state -> case state of
  Closed -> return True
  _ -> return False
hIsReadable handle = withStream "hIsReadable" handle (fmap allowsReading . openMode)
hIsWritable handle = withStream "hIsWritable" handle (fmap (/= ReadMode) . openMode)
hIsSeekable handle = withStream "hIsSeekable" handle isSeekable
hIsTerminalDevice handle = whileOpen "hIsTerminalDevice" handle (isTerminal . descriptor)

isSeekable :: Stream -> IO Bool
isSeekable stream = openMode stream >>= \mode -> if mode == AppendMode then return False else isRegular stream

isRegular :: Stream -> IO Bool
isRegular stream = identify (descriptor stream) >>= \kind -> case kind of
  Regular _ -> return True
  _ -> return False

-- | The modes of a terminal are left alone, since under a launcher it is not the rank's to change: it echoes.
hGetEcho :: Handle -> IO Bool
hGetEcho = hIsTerminalDevice

hSetEcho :: Handle -> Bool -> IO ()
hSetEcho handle wanted = whileOpen "hSetEcho" handle $ \stream -> do
  terminal <- isTerminal (descriptor stream)
  when (terminal && not wanted) (failWith UnsupportedOperation "the echo of a terminal cannot be turned off")

-- Positions

seeking :: String -> Handle -> (Stream -> IO a) -> IO a
seeking operation handle action = withStream operation handle $ \stream -> do
  seekable <- isSeekable stream
  if seekable then action stream else failWith IllegalOperation "handle is not seekable"

hSeek :: Handle -> SeekMode -> Integer -> IO ()
hSeek handle !mode !offset = seeking "hSeek" handle $ \stream -> do
  flushOutput stream
  discardInput stream
  () <$ seek (descriptor stream) mode (fromInteger offset)

hTell :: Handle -> IO Integer
hTell handle = seeking "hGetPosn" handle $ \stream -> do
  position <- seek (descriptor stream) RelativeSeek 0
  ahead <- waiting (input stream)
  behind <- waiting (output stream)
  return (toInteger (position - ahead + behind))

data HandlePosn = HandlePosn Handle Integer
  deriving (Eq)

instance Show HandlePosn where
  showsPrec _ (HandlePosn handle position) = shows handle . showString " at position " . shows position

hGetPosn :: Handle -> IO HandlePosn
hGetPosn handle = fmap (HandlePosn handle) (hTell handle)

hSetPosn :: HandlePosn -> IO ()
hSetPosn (HandlePosn handle position) = hSeek handle AbsoluteSeek position

hFileSize :: Handle -> IO Integer
hFileSize handle = whileOpen "hFileSize" handle $ \stream -> do
  flushOutput stream
  regular <- isRegular stream
  if regular then fmap toInteger (fileSize (descriptor stream)) else failWith InappropriateType "not a regular file"

hSetFileSize :: Handle -> Integer -> IO ()
hSetFileSize handle !size = whileOpen "hSetFileSize" handle $ \stream ->
  flushOutput stream >> setFileSize (descriptor stream) (fromInteger size)
