-- | What the system knows of a file, and links to files.
module System.Posix.Files
  ( FileStatus, getFileStatus, getSymbolicLinkStatus, fileID, fileMode, fileSize, fileOwner, fileGroup, linkCount
  , accessTime, modificationTime, accessTimeHiRes, modificationTimeHiRes
  , isDirectory, isRegularFile, isSymbolicLink, isNamedPipe, isSocket, isBlockDevice, isCharacterDevice
  , fileExist, fileAccess, setFileMode, setFileTimesHiRes, unionFileModes, intersectFileModes
  , nullFileMode, ownerReadMode, ownerWriteMode, ownerExecuteMode, ownerModes, groupModes, otherModes, accessModes
  , stdFileMode, createLink, createSymbolicLink, readSymbolicLink, removeLink, rename
  ) where

import Data.Time.Clock.POSIX (POSIXTime)
import Foreign
import Foreign.C
import System.Posix.Internal.Calls
import System.Posix.Types

foreign import ccall unsafe "statx" c_statx :: CInt -> CString -> CInt -> CUInt -> Ptr () -> IO CInt
foreign import ccall unsafe "access" c_access :: CString -> CInt -> IO CInt
foreign import ccall unsafe "chmod" c_chmod :: CString -> CMode -> IO CInt
foreign import ccall unsafe "utimensat" c_utimensat :: CInt -> CString -> Ptr Int64 -> CInt -> IO CInt
foreign import ccall unsafe "link" c_link :: CString -> CString -> IO CInt
foreign import ccall unsafe "symlink" c_symlink :: CString -> CString -> IO CInt
foreign import ccall unsafe "readlink" c_readlink :: CString -> CString -> CSize -> IO CSsize
foreign import ccall unsafe "unlink" c_unlink :: CString -> IO CInt
foreign import ccall unsafe "rename" c_rename :: CString -> CString -> IO CInt

data FileStatus = FileStatus
  { linkCount :: LinkCount, fileOwner :: UserID, fileGroup :: GroupID, fileMode :: FileMode, fileID :: FileID
  , fileSize :: FileOffset, accessTimeHiRes, modificationTimeHiRes :: POSIXTime
  }

-- | AT_FDCWD.
workingFolder :: CInt
workingFolder = -100

getFileStatus, getSymbolicLinkStatus :: FilePath -> IO FileStatus
getFileStatus = statusOf "getFileStatus" 0
getSymbolicLinkStatus = statusOf "getSymbolicLinkStatus" 0x100

-- | Unlike that of stat, the structure of statx is the same on every architecture.
statusOf :: String -> CInt -> FilePath -> IO FileStatus
statusOf operation flags path = allocaBytes 256 $ \fields -> do
  onPath operation (\name -> c_statx workingFolder name flags 0x7FF fields) path
  let short at = fromIntegral <$> (peekByteOff fields at :: IO Word16)
      time at = moment <$> peekByteOff fields at <*> peekByteOff fields (at + 8)
  FileStatus . fromIntegral <$> (peekByteOff fields 16 :: IO Word32) <*> peekByteOff fields 20 <*> peekByteOff fields 24
    <*> short 28 <*> peekByteOff fields 32 <*> peekByteOff fields 40 <*> time 64 <*> time 112
  where
    moment :: Int64 -> Word32 -> POSIXTime
    moment seconds nanoseconds = fromIntegral seconds + fromIntegral nanoseconds / 1e9

accessTime, modificationTime :: FileStatus -> EpochTime
accessTime = fromInteger . floor . accessTimeHiRes
modificationTime = fromInteger . floor . modificationTimeHiRes

isOfKind :: FileMode -> FileStatus -> Bool
isOfKind kind status = fileMode status .&. 0o170000 == kind

isDirectory, isRegularFile, isSymbolicLink, isNamedPipe, isSocket, isBlockDevice, isCharacterDevice
  :: FileStatus -> Bool
isDirectory = isOfKind 0o040000
isRegularFile = isOfKind 0o100000
isSymbolicLink = isOfKind 0o120000
isNamedPipe = isOfKind 0o010000
isSocket = isOfKind 0o140000
isBlockDevice = isOfKind 0o060000
isCharacterDevice = isOfKind 0o020000

fileExist :: FilePath -> IO Bool
fileExist = permits "fileExist" [eNOENT] 0

-- | Whether the file may be read, written and executed, as far as each is asked.
fileAccess :: FilePath -> Bool -> Bool -> Bool -> IO Bool
fileAccess path toRead toWrite toExecute =
  permits "fileAccess" [eACCES, eROFS, eTXTBSY, ePERM] (sum [bits | (True, bits) <- wanted]) path
  where wanted = [(toRead, 4), (toWrite, 2), (toExecute, 1)]

permits :: String -> [Errno] -> CInt -> FilePath -> IO Bool
permits operation refusals mode path = withCString path $ \name -> do
  result <- c_access name mode
  errno <- getErrno
  if result == 0 || errno `elem` refusals then return (result == 0) else throwErrnoPath operation path

setFileMode :: FilePath -> FileMode -> IO ()
setFileMode path mode = onPath "setFileMode" (`c_chmod` mode) path

setFileTimesHiRes :: FilePath -> POSIXTime -> POSIXTime -> IO ()
setFileTimesHiRes path accessed modified = withArray (concatMap parts [accessed, modified]) $ \times ->
  onPath "setFileTimesHiRes" (\name -> c_utimensat workingFolder name times 0) path
  where parts time = case floor (time * 1e9) `divMod` 1000000000 of (whole, rest) -> map fromInteger [whole, rest]

unionFileModes, intersectFileModes :: FileMode -> FileMode -> FileMode
unionFileModes = (.|.)
intersectFileModes = (.&.)

nullFileMode, ownerReadMode, ownerWriteMode, ownerExecuteMode, ownerModes, groupModes, otherModes, accessModes,
  stdFileMode :: FileMode
nullFileMode = 0
ownerReadMode = 0o400
ownerWriteMode = 0o200
ownerExecuteMode = 0o100
ownerModes = 0o700
groupModes = 0o070
otherModes = 0o007
accessModes = 0o777
stdFileMode = 0o666

createLink, createSymbolicLink, rename :: FilePath -> FilePath -> IO ()
createLink = onPaths "createLink" c_link
createSymbolicLink = flip (onPaths "createSymbolicLink" (flip c_symlink))
rename = onPaths "rename" c_rename

readSymbolicLink :: FilePath -> IO FilePath
readSymbolicLink path = withCString path $ \name -> withGrowingBuffer $ \buffer size -> do
  count <- fromIntegral <$> throwErrnoPathIfMinus1 "readSymbolicLink" path (c_readlink name buffer (fromIntegral size))
  if count < size then Just <$> peekCStringLen (buffer, count) else return Nothing

removeLink :: FilePath -> IO ()
removeLink = onPath "removeLink" c_unlink
