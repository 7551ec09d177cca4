{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | What "Data.ByteString" and "Data.ByteString.Char8" both export.
module Data.ByteString.Internal.Slices where

import Control.Exception (finally)
import Data.ByteString.Internal.Storage
import qualified Data.List as List
import Data.Packed.Internal
import GHC.IO.Bytes (capacity)
import GHC.IO.Descriptor (failWith)
import GHC.IO.Exception (IOErrorType (EOF))
import GHC.IO.Handle.Raw
import GHC.IO.Handle.Stream (reading)
import System.IO (Handle, IOMode (..), hClose, hReady, stdin, stdout, withBinaryFile)
import System.IO.Error (ioError, isEOFError, tryIOError)

#define PACKED ByteString
#include "../../../../packed/Slices.inc"

breakSubstring :: ByteString -> ByteString -> (ByteString, ByteString)
breakSubstring needle s = splitAt (fromMaybe (size s) (search needle s)) s

findSubstrings :: ByteString -> ByteString -> [Int]
findSubstrings needle s = [i | i <- [0 .. size s], needle `isPrefixOf` drop i s]

findSubstring :: ByteString -> ByteString -> Maybe Int
findSubstring = search

sort :: ByteString -> ByteString
sort s = fromString (List.sort (List.map (charAt s) [0 .. size s - 1]))

-- Input and output

hGet, hGetSome :: Handle -> Int -> IO ByteString
hGet handle count = newItems (max 0 count) >>= \bytes -> getBytes handle bytes 0 count >>= frozen bytes
hGetSome handle count =
  newItems (max 0 count) >>= \bytes -> getSomeBytes handle bytes 0 count >>= frozen bytes

hGetNonBlocking :: Handle -> Int -> IO ByteString
hGetNonBlocking handle count = tryIOError (hReady handle) >>= \found -> case found of
  Right True -> hGetSome handle count
  Left problem | not (isEOFError problem) -> ioError problem
  _ -> return mempty

hGetContents, hGetLine :: Handle -> IO ByteString
hGetContents handle = (newItems 8192 >>= go 0) `finally` hClose handle
  where
    go done bytes = do
      total <- (done +) <$> getBytes handle bytes done (capacity bytes - done)
      if total < capacity bytes then frozen bytes total else doubled bytes >>= go total
hGetLine handle = reading "Data.ByteString.hGetLine" handle (go [])
  where
    go pieces stream = takeThrough 10 stream >>= \found -> case found of
      Nothing -> if List.null pieces then failWith EOF "" else finish pieces
      Just (bytes, isWhole) -> do
        piece <- frozen bytes (capacity bytes)
        if isWhole then finish (piece : pieces) else go (piece : pieces) stream
    finish pieces = return $! concat (List.reverse pieces)

hPut, hPutStr, hPutStrLn :: Handle -> ByteString -> IO ()
hPut handle s = case startOf s of (bytes, start) -> putBytes handle bytes start (size s)
hPutStr = hPut
hPutStrLn handle s = if size s < 1024 then hPut handle (s <> newline) else hPut handle s >> hPut handle newline
  where
    newline = fromString "\n"

getContents, getLine :: IO ByteString
getContents = hGetContents stdin
getLine = hGetLine stdin

putStr, putStrLn :: ByteString -> IO ()
putStr = hPut stdout
putStrLn = hPutStrLn stdout

interact :: (ByteString -> ByteString) -> IO ()
interact respond = getContents >>= putStr . respond

readFile :: FilePath -> IO ByteString
readFile path = withBinaryFile path ReadMode hGetContents

writeFile, appendFile :: FilePath -> ByteString -> IO ()
writeFile path s = withBinaryFile path WriteMode (`hPut` s)
appendFile path s = withBinaryFile path AppendMode (`hPut` s)
