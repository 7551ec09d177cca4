{-# LANGUAGE NoImplicitPrelude #-}

-- | Making and closing handles. Within a process a file has one writer, or any number of readers.
module GHC.IO.Handle.Open
  ( stdin, stdout, stderr, openFile, openBinaryFile, openTempFile, openBinaryTempFile
  , openTempFileWithDefaultPermissions, openBinaryTempFileWithDefaultPermissions
  , adopt, adoptAs, release, hClose, closeStream, flushOpenFiles
  ) where

import GHC.Base
import GHC.IO
import GHC.IO.Descriptor
import GHC.IO.Encoding (getLocaleEncoding)
import GHC.IO.Exception
import GHC.IO.Handle.Stream
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.List
import GHC.MVar
import GHC.Num
import GHC.Show

stdin, stdout, stderr :: Handle
stdin = unsafePerformIO (usualBuffering 0 >>= standardHandle "<stdin>" 0 ReadMode)
stdout = unsafePerformIO (usualBuffering 1 >>= standardHandle "<stdout>" 1 WriteMode)
stderr = unsafePerformIO (standardHandle "<stderr>" 2 WriteMode NoBuffering)
{-# NOINLINE stdin #-}
{-# NOINLINE stdout #-}
{-# NOINLINE stderr #-}

standardHandle :: String -> Int -> IOMode -> BufferMode -> IO Handle
standardHandle name file mode bufferMode = getLocaleEncoding >>= newHandle name file mode bufferMode . Just

usualBuffering :: Int -> IO BufferMode
usualBuffering file = fmap (\terminal -> if terminal then LineBuffering else BlockBuffering Nothing) (isTerminal file)

-- | The flag is set for a file that may be written.
data OpenFile = OpenFile !Stream !FileKind !Bool

openStream :: OpenFile -> Stream
openStream (OpenFile stream _ _) = stream

openFiles :: MVar [OpenFile]
openFiles = unsafePerformIO (newMVar [])
{-# NOINLINE openFiles #-}

-- | The change may fail, and then makes none.
changeOpenFiles :: ([OpenFile] -> IO [OpenFile]) -> IO ()
changeOpenFiles change = uninterruptibleMask_ $ do
  old <- takeMVar openFiles
  new <- change old `onException` putMVar openFiles old
  length new `seq` putMVar openFiles new

-- | At the end of a run, so that a handle which was never closed loses nothing.
flushOpenFiles :: IO ()
flushOpenFiles = readMVar openFiles >>= foldr (\file rest -> flushOutput (openStream file) `finally` rest) (return ())

requireUnlocked :: FileKind -> Bool -> [OpenFile] -> IO ()
requireUnlocked (Regular wanted) toWrite files | any conflicts files = failWith ResourceBusy "file is locked"
  where
    conflicts (OpenFile _ (Regular held) written) = held == wanted && (toWrite || written)
    conflicts _ = False
requireUnlocked Directory _ _ = failWith InappropriateType "is a directory"
requireUnlocked _ _ _ = return ()

openFile, openBinaryFile :: FilePath -> IOMode -> IO Handle
openFile path mode = getLocaleEncoding >>= open "openFile" path mode . Just
openBinaryFile path mode = open "openBinaryFile" path mode Nothing

open :: String -> FilePath -> IOMode -> Maybe TextEncoding -> IO Handle
open operation path mode textEncoding = blamingPath operation path $ mask_ $ do
  when (mode == WriteMode) (refuseToTruncateLocked path)
  file <- openPath path mode
  adopt path file mode textEncoding

blamingPath :: String -> FilePath -> IO a -> IO a
blamingPath operation path action =
  action `catch` \problem -> ioError problem { ioe_location = operation, ioe_filename = Just path }

-- | Opening to write empties the file, so its lock is looked at beforehand.
refuseToTruncateLocked :: FilePath -> IO ()
refuseToTruncateLocked path = do
  files <- readMVar openFiles
  exists <- if null files then return False else isRegularFile path
  when exists $ do
    kind <- bracket (openPath path AppendMode) close identify
    requireUnlocked kind True files

-- | Takes charge of a descriptor. It is closed on failure, or when its handle becomes garbage.
adopt :: FilePath -> Int -> IOMode -> Maybe TextEncoding -> IO Handle
adopt path file mode textEncoding = identify file >>= \kind -> adoptAs kind path file mode textEncoding

-- | Only a regular file is locked.
adoptAs :: FileKind -> FilePath -> Int -> IOMode -> Maybe TextEncoding -> IO Handle
adoptAs kind path file mode textEncoding = (`onException` close file) $ do
  bufferMode <- usualBuffering file
  handle <- newHandle path file mode bufferMode textEncoding
  let !stream = handleStream handle
      toWrite = mode /= ReadMode
  case kind of
    Regular _ | mode == AppendMode -> () <$ seek file SeekFromEnd 0
    _ -> return ()
  changeOpenFiles (\files -> (OpenFile stream kind toWrite : files) <$ requireUnlocked kind toWrite files)
  _ <- mkWeakMVar (handleLock handle) (closeStream stream)
  return handle

-- | Given a folder and a template such as @name.txt@, it makes a new file such as @name12.txt@ there.
openTempFile, openBinaryTempFile, openTempFileWithDefaultPermissions, openBinaryTempFileWithDefaultPermissions
  :: FilePath -> String -> IO (FilePath, Handle)
openTempFile folder template = getLocaleEncoding >>= openNew createPrivatePath "openTempFile" folder template . Just
openBinaryTempFile folder template = openNew createPrivatePath "openBinaryTempFile" folder template Nothing
openTempFileWithDefaultPermissions folder template =
  getLocaleEncoding >>= openNew createPublicPath "openTempFileWithDefaultPermissions" folder template . Just
openBinaryTempFileWithDefaultPermissions folder template =
  openNew createPublicPath "openBinaryTempFileWithDefaultPermissions" folder template Nothing

openNew :: (FilePath -> IO Int) -> String -> FilePath -> String -> Maybe TextEncoding -> IO (FilePath, Handle)
openNew create operation folder template textEncoding
  | '/' `elem` template = ioError (userError (operation ++ ": the template holds a path separator: " ++ template))
  | otherwise = blamingPath operation folder (mask_ (attempt 0))
  where
    prefix = if null folder || last folder == '/' then folder else folder ++ "/"
    (stem, extension) = case break (== '.') (reverse template) of
      (ending, '.' : beginning) -> (reverse beginning, '.' : reverse ending)
      _ -> (template, "")
    attempt :: Int -> IO (FilePath, Handle)
    attempt number = do
      let path = prefix ++ stem ++ show number ++ extension
      created <- fmap Just (create path) `catch` \problem ->
        if ioe_type problem == AlreadyExists then return Nothing else ioError problem
      case created of
        Just file -> fmap ((,) path) (adopt path file ReadWriteMode textEncoding)
        Nothing -> attempt (number + 1)

hClose :: Handle -> IO ()
hClose handle = withStream "hClose" handle closeStream

-- | The descriptor is closed even if the last bytes cannot be written.
closeStream :: Stream -> IO ()
closeStream stream = readIORef (access stream) >>= \state -> case state of
  Closed -> return ()
  _ -> flushOutput stream `finally` do
    writeIORef (access stream) Closed
    changeOpenFiles (return . filter ((/= descriptor stream) . descriptor . openStream))
    close (descriptor stream)

-- | Closes a handle, but gives its descriptor back open.
release :: Handle -> IO Int
release handle = withStream "handleToFd" handle $ \stream -> do
  _ <- openMode stream
  flushOutput stream
  writeIORef (access stream) Closed
  descriptor stream <$ changeOpenFiles (return . filter ((/= descriptor stream) . descriptor . openStream))
