-- | Making, reading and entering folders.
module System.Posix.Directory
  ( createDirectory, removeDirectory, DirStream, openDirStream, readDirStream, closeDirStream
  , getWorkingDirectory, changeWorkingDirectory
  ) where

import Foreign
import Foreign.C
import System.Posix.Internal.Calls
import System.Posix.Types

foreign import ccall unsafe "mkdir" c_mkdir :: CString -> CMode -> IO CInt
foreign import ccall unsafe "rmdir" c_rmdir :: CString -> IO CInt
foreign import ccall unsafe "opendir" c_opendir :: CString -> IO (Ptr ())
foreign import ccall unsafe "readdir" c_readdir :: Ptr () -> IO (Ptr ())
foreign import ccall unsafe "closedir" c_closedir :: Ptr () -> IO CInt
foreign import ccall unsafe "getcwd" c_getcwd :: CString -> CSize -> IO CString
foreign import ccall unsafe "chdir" c_chdir :: CString -> IO CInt

createDirectory :: FilePath -> FileMode -> IO ()
createDirectory path mode = onPath "createDirectory" (`c_mkdir` mode) path

removeDirectory, changeWorkingDirectory :: FilePath -> IO ()
removeDirectory = onPath "removeDirectory" c_rmdir
changeWorkingDirectory = onPath "changeWorkingDirectory" c_chdir

newtype DirStream = DirStream (Ptr ())

openDirStream :: FilePath -> IO DirStream
openDirStream path = DirStream <$> withCString path (throwErrnoPathIfNull "openDirStream" path . c_opendir)

-- | Empty at the end.
readDirStream :: DirStream -> IO FilePath
readDirStream (DirStream stream) = do
  resetErrno
  entry <- c_readdir stream
  errno <- getErrno
  if entry /= nullPtr then peekCString (entry `plusPtr` offsetOfName)
  else if errno == eOK then return "" else throwErrno "readDirStream"
  where offsetOfName = 19

closeDirStream :: DirStream -> IO ()
closeDirStream (DirStream stream) = throwErrnoIfMinus1_ "closeDirStream" (c_closedir stream)

getWorkingDirectory :: IO FilePath
getWorkingDirectory = withGrowingBuffer $ \buffer size -> do
  found <- c_getcwd buffer (fromIntegral size)
  errno <- getErrno
  if found /= nullPtr then Just <$> peekCString buffer
  else if errno == eRANGE then return Nothing else throwErrno "getWorkingDirectory"
