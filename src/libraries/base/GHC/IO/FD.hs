-- | A descriptor as a device.
module GHC.IO.FD (FD (..), mkFD, stdin, stdout, stderr, readRawBufferPtr, writeRawBufferPtr) where

import Control.Concurrent (threadWaitRead, threadWaitWrite)
import Control.Monad (when)
import Foreign
import Foreign.C
import qualified GHC.IO.Descriptor as Descriptor
import GHC.IO.Device
import System.IO (IOMode)
import System.Posix.Files (getFdStatus, isBlockDevice, isDirectory, isRegularFile)
import System.Posix.Internals (c_read, c_write)
import qualified System.Posix.Internals as Posix
import System.Posix.Types (CDev, CIno, Fd (..))
import System.Timeout (timeout)

data FD = FD { fdFD :: !CInt, fdIsNonBlocking :: !Int }

instance Show FD where
  show = show . fdFD

stdin, stdout, stderr :: FD
stdin = FD 0 0
stdout = FD 1 0
stderr = FD 2 0

-- | The flags say whether it is a socket, and whether it does not block. A file is locked only once it has a handle.
mkFD :: CInt -> IOMode -> Maybe (IODeviceType, CDev, CIno) -> Bool -> Bool -> IO (FD, IODeviceType)
mkFD file _ known _ isNonBlocking = (device,) <$> maybe (devType device) (\(kind, _, _) -> return kind) known
  where device = FD file (fromEnum isNonBlocking)

number :: FD -> Int
number = fromIntegral . fdFD

instance IODevice FD where
  ready (FD file _) toWrite milliseconds = not . null <$> timeout limit (await (Fd file))
    where
      await = if toWrite then threadWaitWrite else threadWaitRead
      limit = max 1 (1000 * milliseconds)
  close = Descriptor.close . number
  devType (FD file _) = kindOf <$> getFdStatus (Fd file)
    where
      kindOf status
        | isDirectory status = Directory
        | isRegularFile status = RegularFile
        | otherwise = if isBlockDevice status then RawDevice else Stream
  isTerminal = Descriptor.isTerminal . number
  isSeekable = fmap (`elem` [RegularFile, RawDevice]) . devType
  seek device origin = fmap toInteger . Descriptor.seek (number device) origin . fromInteger
  tell device = seek device RelativeSeek 0
  getSize = fmap toInteger . Descriptor.fileSize . number
  setSize device = Descriptor.setFileSize (number device) . fromInteger
  dup device = (\file -> device { fdFD = file }) <$> throwErrnoIfMinus1 "dup" (Posix.c_dup (fdFD device))
  dup2 old new = new <$ throwErrnoIfMinus1_ "dup2" (Posix.c_dup2 (fdFD old) (fdFD new))

-- | Each is given a name for its errors, and an offset from the pointer. Only the calling thread waits.
readRawBufferPtr :: String -> FD -> Ptr Word8 -> Int -> CSize -> IO Int
readRawBufferPtr operation device start offset count =
  transfer operation device threadWaitRead (c_read (fdFD device) (start `plusPtr` offset) count)

writeRawBufferPtr :: String -> FD -> Ptr Word8 -> Int -> CSize -> IO CInt
writeRawBufferPtr operation device start offset count =
  transfer operation device threadWaitWrite (c_write (fdFD device) (start `plusPtr` offset) count)

transfer :: (Integral a, Num b) => String -> FD -> (Fd -> IO ()) -> IO a -> IO b
transfer operation (FD file isNonBlocking) await call = do
  when (isNonBlocking == 0) (await (Fd file))
  fromIntegral <$> throwErrnoIfMinus1RetryMayBlock operation call (await (Fd file))
