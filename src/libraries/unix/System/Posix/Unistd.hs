-- | The system's name, sleeping, and writing a file through.
module System.Posix.Unistd (SystemID (..), getSystemID, sleep, usleep, nanosleep, fileSynchronise) where

import Control.Concurrent (threadDelay)
import Foreign
import Foreign.C
import System.Posix.Types (Fd (..))

foreign import ccall unsafe "uname" c_uname :: CString -> IO CInt
foreign import ccall safe "fsync" c_fsync :: Fd -> IO CInt

data SystemID = SystemID { systemName, nodeName, release, version, machine :: String }

getSystemID :: IO SystemID
getSystemID = allocaBytes (6 * width) $ \fields -> do
  throwErrnoIfMinus1_ "getSystemID" (c_uname fields)
  let field i = peekCString (fields `plusPtr` (i * width))
  SystemID <$> field 0 <*> field 1 <*> field 2 <*> field 3 <*> field 4
  where width = 65

-- | No signal cuts it short, so no seconds are ever left.
sleep :: Int -> IO Int
sleep seconds = 0 <$ threadDelay (1000000 * seconds)

usleep :: Int -> IO ()
usleep = threadDelay

nanosleep :: Integer -> IO ()
nanosleep nanoseconds = threadDelay (fromInteger ((nanoseconds + 999) `div` 1000))

fileSynchronise :: Fd -> IO ()
fileSynchronise = throwErrnoIfMinus1_ "fileSynchronise" . c_fsync
