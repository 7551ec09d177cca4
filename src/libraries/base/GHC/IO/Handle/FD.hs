-- | Between handles and descriptors.
module GHC.IO.Handle.FD
  ( stdin, stdout, stderr, openFile, openBinaryFile, openFileBlocking, fdToHandle, fdToHandle', mkHandleFromFD, handleToFd
  ) where

import Foreign.C.Types (CInt)
import GHC.IO.Device (IODeviceType)
import GHC.IO.Encoding (getLocaleEncoding)
import GHC.IO.FD (FD (..))
import GHC.IO.Handle.Open (adopt)
import GHC.IO.Handle.Parts (descriptor, handleStream)
import System.IO
import qualified System.Posix.IO as Posix
import System.Posix.Types (Fd (..))

openFileBlocking :: FilePath -> IOMode -> IO Handle
openFileBlocking = openFile

fdToHandle :: CInt -> IO Handle
fdToHandle = Posix.fdToHandle . Fd

-- | The last flag asks for binary mode.
fdToHandle' :: CInt -> Maybe IODeviceType -> Bool -> FilePath -> IOMode -> Bool -> IO Handle
fdToHandle' file _ _ name mode isBinary =
  (if isBinary then return Nothing else Just <$> getLocaleEncoding) >>= adopt name (fromIntegral file) mode

mkHandleFromFD :: FD -> IODeviceType -> FilePath -> IOMode -> Bool -> Maybe TextEncoding -> IO Handle
mkHandleFromFD device _ name mode _ = adopt name (fromIntegral (fdFD device)) mode

-- | The handle stays open.
handleToFd :: Handle -> IO FD
handleToFd handle = return (FD (fromIntegral (descriptor (handleStream handle))) 0)
