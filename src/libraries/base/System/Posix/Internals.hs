{-# LANGUAGE CApiFFI #-}
-- | The C library's calls on files, bare.
module System.Posix.Internals where

import Foreign
import Foreign.C
import System.Posix.Types

type FD = CInt
type CFilePath = CString

withFilePath :: FilePath -> (CString -> IO a) -> IO a
withFilePath = withCString

newFilePath :: FilePath -> IO CString
newFilePath = newCString

peekFilePath :: CString -> IO FilePath
peekFilePath = peekCString

peekFilePathLen :: CStringLen -> IO FilePath
peekFilePathLen = peekCStringLen

foreign import ccall unsafe "getpid" c_getpid :: IO CPid
foreign import ccall unsafe "access" c_access :: CString -> CInt -> IO CInt
foreign import ccall unsafe "chmod" c_chmod :: CString -> CMode -> IO CInt
foreign import ccall unsafe "umask" c_umask :: CMode -> IO CMode
foreign import ccall unsafe "unlink" c_unlink :: CString -> IO CInt
foreign import ccall unsafe "link" c_link :: CString -> CString -> IO CInt
foreign import ccall unsafe "open" c_open :: CString -> CInt -> CMode -> IO CInt
foreign import ccall safe "open" c_safe_open :: CString -> CInt -> CMode -> IO CInt
foreign import ccall unsafe "close" c_close :: CInt -> IO CInt
foreign import ccall unsafe "dup" c_dup :: CInt -> IO CInt
foreign import ccall unsafe "dup2" c_dup2 :: CInt -> CInt -> IO CInt
foreign import ccall unsafe "pipe" c_pipe :: Ptr CInt -> IO CInt
foreign import ccall unsafe "isatty" c_isatty :: CInt -> IO CInt
foreign import ccall unsafe "lseek" c_lseek :: CInt -> COff -> CInt -> IO COff
foreign import ccall unsafe "ftruncate" c_ftruncate :: CInt -> COff -> IO CInt
foreign import ccall unsafe "read" c_read :: CInt -> Ptr Word8 -> CSize -> IO CSsize
foreign import ccall safe "read" c_safe_read :: CInt -> Ptr Word8 -> CSize -> IO CSsize
foreign import ccall unsafe "write" c_write :: CInt -> Ptr Word8 -> CSize -> IO CSsize
foreign import ccall safe "write" c_safe_write :: CInt -> Ptr Word8 -> CSize -> IO CSsize
foreign import ccall unsafe "fcntl" c_fcntl_read :: CInt -> CInt -> IO CInt
foreign import ccall unsafe "fcntl" c_fcntl_write :: CInt -> CInt -> CLong -> IO CInt

foreign import capi "fcntl.h value O_RDONLY" o_RDONLY :: CInt
foreign import capi "fcntl.h value O_WRONLY" o_WRONLY :: CInt
foreign import capi "fcntl.h value O_RDWR" o_RDWR :: CInt
foreign import capi "fcntl.h value O_APPEND" o_APPEND :: CInt
foreign import capi "fcntl.h value O_CREAT" o_CREAT :: CInt
foreign import capi "fcntl.h value O_EXCL" o_EXCL :: CInt
foreign import capi "fcntl.h value O_TRUNC" o_TRUNC :: CInt
foreign import capi "fcntl.h value O_NONBLOCK" o_NONBLOCK :: CInt

o_NOCTTY, o_BINARY :: CInt
o_NOCTTY = 0o400
o_BINARY = 0

setNonBlockingFD :: FD -> Bool -> IO ()
setNonBlockingFD file isOn = do
  flags <- throwErrnoIfMinus1 "setNonBlockingFD" (c_fcntl_read file const_f_getfl)
  throwErrnoIfMinus1_ "setNonBlockingFD" $
    c_fcntl_write file const_f_setfl (fromIntegral (if isOn then flags .|. o_NONBLOCK else flags .&. complement o_NONBLOCK))

setCloseOnExec :: FD -> IO ()
setCloseOnExec file = throwErrnoIfMinus1_ "setCloseOnExec" (c_fcntl_write file const_f_setfd const_fd_cloexec)

const_f_setfd, const_f_getfl, const_f_setfl :: CInt
const_f_setfd = 2
const_f_getfl = 3
const_f_setfl = 4

const_fd_cloexec :: CLong
const_fd_cloexec = 1
