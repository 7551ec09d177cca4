-- | Descriptors.
module System.Posix.IO
  ( stdInput, stdOutput, stdError, OpenMode (..), OpenFileFlags (..), defaultFileFlags, openFd, createFile, closeFd
  , fdRead, fdWrite, fdReadBuf, fdWriteBuf, fdSeek, FdOption (..), queryFdOption, setFdOption, createPipe, dup, dupTo
  , fdToHandle, handleToFd
  ) where

import Control.Monad (when)
import Foreign
import Foreign.C
import GHC.IO.Encoding (getLocaleEncoding)
import GHC.IO.Handle.Open (adopt, release)
import System.IO
import System.IO.Error (eofErrorType, mkIOError)
import System.Posix.Internals
import System.Posix.Types

stdInput, stdOutput, stdError :: Fd
stdInput = 0
stdOutput = 1
stdError = 2

data OpenMode = ReadOnly | WriteOnly | ReadWrite

data OpenFileFlags = OpenFileFlags { append, exclusive, noctty, nonBlock, trunc :: Bool }

defaultFileFlags :: OpenFileFlags
defaultFileFlags = OpenFileFlags False False False False False

-- | It creates the file if it is given a mode.
openFd :: FilePath -> OpenMode -> Maybe FileMode -> OpenFileFlags -> IO Fd
openFd path access mode flags = withCString path $ \name ->
  Fd <$> throwErrnoPathIfMinus1 "openFd" path (c_safe_open name (sum (direction : chosen)) (sum mode))
  where
    direction = case access of { ReadOnly -> o_RDONLY; WriteOnly -> o_WRONLY; ReadWrite -> o_RDWR }
    chosen = [o_CREAT | not (null mode)] ++ [flag | (isSet, flag) <- options, isSet flags]
    options = [(append, o_APPEND), (exclusive, o_EXCL), (noctty, o_NOCTTY), (nonBlock, o_NONBLOCK), (trunc, o_TRUNC)]

createFile :: FilePath -> FileMode -> IO Fd
createFile path mode = openFd path WriteOnly (Just mode) defaultFileFlags { trunc = True }

closeFd :: Fd -> IO ()
closeFd (Fd file) = throwErrnoIfMinus1_ "closeFd" (c_close file)

fdReadBuf, fdWriteBuf :: Fd -> Ptr Word8 -> ByteCount -> IO ByteCount
fdReadBuf (Fd file) start = fmap fromIntegral . throwErrnoIfMinus1Retry "fdReadBuf" . c_safe_read file start
fdWriteBuf (Fd file) start = fmap fromIntegral . throwErrnoIfMinus1Retry "fdWriteBuf" . c_safe_write file start

fdRead :: Fd -> ByteCount -> IO (String, ByteCount)
fdRead file wanted = allocaBytes (fromIntegral wanted) $ \start -> do
  count <- fdReadBuf file start wanted
  when (count == 0 && wanted > 0) (ioError (mkIOError eofErrorType "fdRead" Nothing Nothing))
  (, count) <$> peekCStringLen (castPtr start, fromIntegral count)

fdWrite :: Fd -> String -> IO ByteCount
fdWrite file text = withCStringLen text (\(start, size) -> fdWriteBuf file (castPtr start) (fromIntegral size))

fdSeek :: Fd -> SeekMode -> FileOffset -> IO FileOffset
fdSeek (Fd file) origin offset = throwErrnoIfMinus1 "fdSeek" (c_lseek file offset (fromIntegral (fromEnum origin)))

data FdOption = AppendOnWrite | CloseOnExec | NonBlockingRead | SynchronousWrites

-- | The command of fcntl that reads it, and its bits. The next command writes it.
placeOf :: FdOption -> (CInt, CInt)
placeOf AppendOnWrite = (3, o_APPEND)
placeOf CloseOnExec = (1, 1)
placeOf NonBlockingRead = (3, o_NONBLOCK)
placeOf SynchronousWrites = (3, 0o4010000)

queryFdOption :: Fd -> FdOption -> IO Bool
queryFdOption (Fd file) option = case placeOf option of
  (command, bits) -> (\flags -> flags .&. bits == bits) <$> throwErrnoIfMinus1 "queryFdOption" (c_fcntl_read file command)

setFdOption :: Fd -> FdOption -> Bool -> IO ()
setFdOption (Fd file) option isOn = case placeOf option of
  (command, bits) -> do
    flags <- throwErrnoIfMinus1 "setFdOption" (c_fcntl_read file command)
    throwErrnoIfMinus1_ "setFdOption" $
      c_fcntl_write file (command + 1) (fromIntegral (if isOn then flags .|. bits else flags .&. complement bits))

createPipe :: IO (Fd, Fd)
createPipe = allocaArray 2 $ \ends ->
  throwErrnoIfMinus1_ "createPipe" (c_pipe ends) >> (\a b -> (Fd a, Fd b)) <$> peek ends <*> peekElemOff ends 1

dup :: Fd -> IO Fd
dup (Fd file) = Fd <$> throwErrnoIfMinus1 "dup" (c_dup file)

dupTo :: Fd -> Fd -> IO Fd
dupTo (Fd old) (Fd new) = Fd <$> throwErrnoIfMinus1 "dupTo" (c_dup2 old new)

fdToHandle :: Fd -> IO Handle
fdToHandle (Fd file) = do
  flags <- throwErrnoIfMinus1 "fdToHandle" (c_fcntl_read file 3)
  let mode = [ReadMode, if flags .&. o_APPEND /= 0 then AppendMode else WriteMode, ReadWriteMode] !! fromIntegral (flags .&. 3)
  getLocaleEncoding >>= adopt ("<file descriptor: " ++ show file ++ ">") (fromIntegral file) mode . Just

-- | The handle is closed, and its descriptor is not.
handleToFd :: Handle -> IO Fd
handleToFd = fmap fromIntegral . release
