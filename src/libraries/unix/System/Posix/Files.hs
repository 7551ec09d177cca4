-- | What the system knows of a file, and links to files.
module System.Posix.Files
  ( FileStatus, getFileStatus, getSymbolicLinkStatus, fileID, fileMode, fileSize, fileOwner, fileGroup, linkCount
  , accessTime, modificationTime, accessTimeHiRes, modificationTimeHiRes
  , isDirectory, isRegularFile, isSymbolicLink, isNamedPipe, isSocket, isBlockDevice, isCharacterDevice
  , fileExist, fileAccess, setFileMode, setFileTimesHiRes, unionFileModes, intersectFileModes
  , nullFileMode, ownerReadMode, ownerWriteMode, ownerExecuteMode, ownerModes, groupModes, otherModes, accessModes
  , stdFileMode, createLink, createSymbolicLink, readSymbolicLink, removeLink, rename
  , getFdStatus, deviceID, statusChangeTime, statusChangeTimeHiRes, setFileTimes, touchFile, setFileSize, setFdSize
  , setFdMode, setOwnerAndGroup, setFileCreationMask, createNamedPipe, groupReadMode, groupWriteMode, groupExecuteMode
  , otherReadMode, otherWriteMode, otherExecuteMode, setUserIDMode, setGroupIDMode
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
foreign import ccall unsafe "gnu_dev_makedev" c_makedev :: CUInt -> CUInt -> CDev
foreign import ccall unsafe "truncate" c_truncate :: CString -> COff -> IO CInt
foreign import ccall unsafe "ftruncate" c_ftruncate :: Fd -> COff -> IO CInt
foreign import ccall unsafe "fchmod" c_fchmod :: Fd -> CMode -> IO CInt
foreign import ccall unsafe "chown" c_chown :: CString -> CUid -> CGid -> IO CInt
foreign import ccall unsafe "mkfifo" c_mkfifo :: CString -> CMode -> IO CInt
foreign import ccall unsafe "umask" setFileCreationMask :: FileMode -> IO FileMode

data FileStatus = FileStatus
  { linkCount :: LinkCount, fileOwner :: UserID, fileGroup :: GroupID, fileMode :: FileMode, fileID :: FileID
  , fileSize :: FileOffset, accessTimeHiRes, statusChangeTimeHiRes, modificationTimeHiRes :: POSIXTime
  , deviceID :: DeviceID
  }

-- | AT_FDCWD.
workingFolder :: CInt
workingFolder = -100

getFileStatus, getSymbolicLinkStatus :: FilePath -> IO FileStatus
getFileStatus = statusOf "getFileStatus" workingFolder 0
getSymbolicLinkStatus = statusOf "getSymbolicLinkStatus" workingFolder 0x100

getFdStatus :: Fd -> IO FileStatus
getFdStatus (Fd file) = statusOf "getFdStatus" file 0x1000 ""

-- | Unlike that of stat, the structure of statx is the same on every architecture.
statusOf :: String -> CInt -> CInt -> FilePath -> IO FileStatus
statusOf operation folder flags path = allocaBytes 256 $ \fields -> do
  onPath operation (\name -> c_statx folder name flags 0x7FF fields) path
  let short at = fromIntegral <$> (peekByteOff fields at :: IO Word16)
      time at = moment <$> peekByteOff fields at <*> peekByteOff fields (at + 8)
  FileStatus . fromIntegral <$> (peekByteOff fields 16 :: IO Word32) <*> peekByteOff fields 20 <*> peekByteOff fields 24
    <*> short 28 <*> peekByteOff fields 32 <*> peekByteOff fields 40 <*> time 64 <*> time 96 <*> time 112
    <*> (c_makedev <$> peekByteOff fields 136 <*> peekByteOff fields 140)
  where
    moment :: Int64 -> Word32 -> POSIXTime
    moment seconds nanoseconds = fromIntegral seconds + fromIntegral nanoseconds / 1e9

accessTime, statusChangeTime, modificationTime :: FileStatus -> EpochTime
statusChangeTime = fromInteger . floor . statusChangeTimeHiRes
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

setFileTimes :: FilePath -> EpochTime -> EpochTime -> IO ()
setFileTimes path accessed = setFileTimesHiRes path (realToFrac accessed) . realToFrac

touchFile :: FilePath -> IO ()
touchFile = onPath "touchFile" (\name -> c_utimensat workingFolder name nullPtr 0)

setFileSize :: FilePath -> FileOffset -> IO ()
setFileSize path size = onPath "setFileSize" (`c_truncate` size) path

setFdSize :: Fd -> FileOffset -> IO ()
setFdSize file = throwErrnoIfMinus1_ "setFdSize" . c_ftruncate file

setFdMode :: Fd -> FileMode -> IO ()
setFdMode file = throwErrnoIfMinus1_ "setFdMode" . c_fchmod file

setOwnerAndGroup :: FilePath -> UserID -> GroupID -> IO ()
setOwnerAndGroup path owner group = onPath "setOwnerAndGroup" (\name -> c_chown name owner group) path

createNamedPipe :: FilePath -> FileMode -> IO ()
createNamedPipe path mode = onPath "createNamedPipe" (`c_mkfifo` mode) path

groupReadMode, groupWriteMode, groupExecuteMode, otherReadMode, otherWriteMode, otherExecuteMode, setUserIDMode,
  setGroupIDMode :: FileMode
groupReadMode = 0o040
groupWriteMode = 0o020
groupExecuteMode = 0o010
otherReadMode = 0o004
otherWriteMode = 0o002
otherExecuteMode = 0o001
setUserIDMode = 0o4000
setGroupIDMode = 0o2000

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
