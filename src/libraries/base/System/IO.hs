{-# LANGUAGE NoImplicitPrelude #-}

-- | Files and handles.
module System.IO
  ( IO, FilePath, fixIO, IOMode (..), stdin, stdout, stderr, module GHC.IO.Handle.Control, Position.HandlePosn
  , openFile, openBinaryFile, withFile, withBinaryFile, openTempFile, openBinaryTempFile
  , openTempFileWithDefaultPermissions, openBinaryTempFileWithDefaultPermissions
  , readFile, readFile', writeFile, appendFile
  , hIsEOF, hWaitForInput, hReady, hGetChar, hGetLine, hLookAhead, hGetContents, hGetContents'
  , hPutChar, hPutStr, hPutStrLn, hPrint, hGetBuf, hGetBufSome, hGetBufNonBlocking, hPutBuf
  , isEOF, getChar, getLine, getContents, getContents', readIO, readLn, interact, putChar, putStr, putStrLn, print
  , TextEncoding, utf8, latin1, char8, localeEncoding, mkTextEncoding
  ) where

import GHC.Base
import GHC.IO
import GHC.IO.Encoding
import GHC.IO.Exception
import GHC.IO.Handle.Control hiding (HandlePosn (..))
import qualified GHC.IO.Handle.Control as Position (HandlePosn)
import GHC.IO.Handle.Open hiding (hClose)
import GHC.IO.Handle.Raw
import GHC.IO.Handle.Read
import GHC.IO.Handle.Parts (IOMode (..))
import GHC.IO.Handle.Write
import GHC.IO.Knot
import GHC.List
import GHC.Ptr (Ptr)
import GHC.Read
import GHC.Show
import GHC.Unicode (isSpace)

fixIO :: (a -> IO a) -> IO a
fixIO = tieKnot FixIOException

localeEncoding :: TextEncoding
localeEncoding = utf8

withFile, withBinaryFile :: FilePath -> IOMode -> (Handle -> IO a) -> IO a
withFile path mode = bracket (openFile path mode) hClose
withBinaryFile path mode = bracket (openBinaryFile path mode) hClose

readFile, readFile' :: FilePath -> IO String
readFile path = openFile path ReadMode >>= hGetContents
readFile' path = withFile path ReadMode hGetContents'

writeFile, appendFile :: FilePath -> String -> IO ()
writeFile path text = withFile path WriteMode (`hPutStr` text)
appendFile path text = withFile path AppendMode (`hPutStr` text)

hReady :: Handle -> IO Bool
hReady handle = hWaitForInput handle 0

hGetContents' :: Handle -> IO String
hGetContents' handle = hGetContents handle >>= \text -> text <$ evaluate (length text)

hPrint :: Show a => Handle -> a -> IO ()
hPrint handle x = hPutStrLn handle (show x)

isEOF :: IO Bool
isEOF = hIsEOF stdin

getChar :: IO Char
getChar = hGetChar stdin

getLine, getContents, getContents' :: IO String
getLine = hGetLine stdin
getContents = hGetContents stdin
getContents' = hGetContents' stdin

readIO :: Read a => String -> IO a
readIO text = case [x | (x, rest) <- readsPrec 0 text, all isSpace rest] of
  [x] -> return x
  [] -> ioError (userError "Prelude.readIO: no parse")
  _ -> ioError (userError "Prelude.readIO: ambiguous parse")

readLn :: Read a => IO a
readLn = getLine >>= readIO

interact :: (String -> String) -> IO ()
interact respond = getContents >>= putStr . respond

putChar :: Char -> IO ()
putChar c = hPutChar stdout c

putStr, putStrLn :: String -> IO ()
putStr text = hPutStr stdout text
putStrLn text = hPutStrLn stdout text

print :: Show a => a -> IO ()
print x = putStrLn (show x)

hGetBufNonBlocking :: Handle -> Ptr a -> Int -> IO Int
hGetBufNonBlocking handle start wanted = do
  isReady <- hReady handle `catch` \problem -> if ioe_type problem == EOF then return False else ioError problem
  if isReady then hGetBufSome handle start wanted else return 0
