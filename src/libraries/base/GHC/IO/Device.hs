-- | The classes of things that move bytes. Packages may use them among themselves; a handle is always on a descriptor.
module GHC.IO.Device (RawIO (..), IODevice (..), IODeviceType (..), SeekMode (..)) where

import Data.Word (Word64, Word8)
import GHC.IO.Exception
import GHC.Ptr (Ptr)
import Prelude hiding (read)
import System.IO (SeekMode (..))

-- | Each is given a buffer, an offset in the device and a count.
class RawIO a where
  read, writeNonBlocking :: a -> Ptr Word8 -> Word64 -> Int -> IO Int
  readNonBlocking :: a -> Ptr Word8 -> Word64 -> Int -> IO (Maybe Int)
  write :: a -> Ptr Word8 -> Word64 -> Int -> IO ()

class IODevice a where
  ready :: a -> Bool -> Int -> IO Bool
  close :: a -> IO ()
  devType :: a -> IO IODeviceType
  isTerminal, isSeekable, getEcho :: a -> IO Bool
  seek :: a -> SeekMode -> Integer -> IO Integer
  tell, getSize :: a -> IO Integer
  setSize :: a -> Integer -> IO ()
  setEcho, setRaw :: a -> Bool -> IO ()
  dup :: a -> IO a
  dup2 :: a -> a -> IO a

  isTerminal _ = return False
  isSeekable _ = return False
  getEcho _ = unsupported
  seek _ _ _ = unsupported
  tell _ = unsupported
  getSize _ = unsupported
  setSize _ _ = unsupported
  setEcho _ _ = unsupported
  setRaw _ _ = unsupported
  dup _ = unsupported
  dup2 _ _ = unsupported

unsupported :: IO a
unsupported = ioError (IOError Nothing UnsupportedOperation "" "Operation is not supported" Nothing Nothing)

data IODeviceType = Directory | Stream | RegularFile | RawDevice
  deriving (Eq)
