{-# LANGUAGE NoImplicitPrelude #-}

-- | The encodings of handles. Every handle starts in UTF-8, whatever the locale.
module GHC.IO.Encoding
  ( TextEncoding, utf8, latin1, char8, mkTextEncoding, getLocaleEncoding, setLocaleEncoding
  , getFileSystemEncoding, getForeignEncoding
  ) where

import GHC.Base
import GHC.IO
import GHC.IO.Exception
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.List
import GHC.Unicode (toUpper)

utf8, latin1, char8 :: TextEncoding
utf8 = Utf8
latin1 = Latin1
char8 = Char8

mkTextEncoding :: String -> IO TextEncoding
mkTextEncoding name = case map toUpper (filter (/= '-') name) of
  "UTF8" -> return Utf8
  "LATIN1" -> return Latin1
  "ISO88591" -> return Latin1
  _ -> ioError (IOError Nothing NoSuchThing "mkTextEncoding" ("unknown encoding:" ++ name) Nothing Nothing)

encodingOfNewHandles :: IORef TextEncoding
encodingOfNewHandles = unsafePerformIO (newIORef Utf8)
{-# NOINLINE encodingOfNewHandles #-}

getLocaleEncoding :: IO TextEncoding
getLocaleEncoding = readIORef encodingOfNewHandles

setLocaleEncoding :: TextEncoding -> IO ()
setLocaleEncoding = writeIORef encodingOfNewHandles

getFileSystemEncoding, getForeignEncoding :: IO TextEncoding
getFileSystemEncoding = return Utf8
getForeignEncoding = return Utf8
