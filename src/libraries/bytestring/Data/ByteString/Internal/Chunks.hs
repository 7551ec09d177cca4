{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Lazy strings of bytes, and what "Data.ByteString.Lazy" and "Data.ByteString.Lazy.Char8" both export.
module Data.ByteString.Internal.Chunks where

import qualified Data.ByteString as S
import qualified Data.List as List
import Data.Packed.Internal
import Prelude (mapM_)
import System.IO (Handle, IOMode (..), hClose, openBinaryFile, stdin, stdout, withBinaryFile)
import System.IO.Unsafe (unsafeInterleaveIO)

#define LAZY ByteString
#include "../../../../packed/Chunks.inc"

emptyError :: String -> a
emptyError function = errorWithoutStackTrace ("Data.ByteString.Lazy." <> function <> ": empty ByteString")

hGet :: Handle -> Int -> IO ByteString
hGet handle count = fromStrict <$> S.hGet handle count

hGetContents :: Handle -> IO ByteString
hGetContents handle = Chunks <$> remaining
  where
    remaining = unsafeInterleaveIO $ do
      chunk <- S.hGetSome handle 32752
      if S.null chunk then [] <$ hClose handle else (chunk :) <$> remaining

hPut, hPutStr, hPutStrLn :: Handle -> ByteString -> IO ()
hPut handle = mapM_ (S.hPut handle) . toChunks
hPutStr = hPut
hPutStrLn handle s = hPut handle s >> S.hPutStrLn handle S.empty

getContents :: IO ByteString
getContents = hGetContents stdin

putStr, putStrLn :: ByteString -> IO ()
putStr = hPut stdout
putStrLn = hPutStrLn stdout

interact :: (ByteString -> ByteString) -> IO ()
interact respond = getContents >>= putStr . respond

readFile :: FilePath -> IO ByteString
readFile path = openBinaryFile path ReadMode >>= hGetContents

writeFile, appendFile :: FilePath -> ByteString -> IO ()
writeFile path s = withBinaryFile path WriteMode (`hPut` s)
appendFile path s = withBinaryFile path AppendMode (`hPut` s)
