{-# LANGUAGE MagicHash #-}
-- | Testing, removing and renaming files.
module System.Directory (doesFileExist, doesDirectoryExist, doesPathExist, removeFile, renameFile, getFileSize) where

import Control.Monad (void)
import GHC.IO.Bytes (Name (..), encodeName)
import GHC.IO.Device (checked)
import GHC.Prim (pathKind#, removePath#, renamePath#)
import System.IO
import System.IO.Error

-- | As 'pathKind#' gives it, if there is anything at the path.
kindOf :: FilePath -> IO (Maybe Int)
kindOf path = encodeName path >>= \(Name name) ->
  either (const Nothing) Just <$> tryIOError (checked (\s -> pathKind# name s))

doesFileExist, doesDirectoryExist, doesPathExist :: FilePath -> IO Bool
doesFileExist path = maybe False (/= 1) <$> kindOf path
doesDirectoryExist path = (== Just 1) <$> kindOf path
doesPathExist path = (/= Nothing) <$> kindOf path

blaming :: String -> FilePath -> IO Int -> IO ()
blaming operation path = void . modifyIOError (\problem -> problem `ioeSetLocation` operation `ioeSetFileName` path)

removeFile :: FilePath -> IO ()
removeFile path = blaming "removeFile" path (encodeName path >>= \(Name name) -> checked (\s -> removePath# name s))

renameFile :: FilePath -> FilePath -> IO ()
renameFile old new = blaming "renameFile" old $ do
  Name from <- encodeName old
  Name to <- encodeName new
  checked (\s -> renamePath# from to s)

getFileSize :: FilePath -> IO Integer
getFileSize path = withBinaryFile path ReadMode hFileSize
