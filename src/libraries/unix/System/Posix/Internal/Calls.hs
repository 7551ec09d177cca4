-- | Calls of the C library that take paths.
module System.Posix.Internal.Calls (onPath, onPaths, withGrowingBuffer) where

import Foreign
import Foreign.C

-- | The first argument names the operation, for the error if the result is -1.
onPath :: String -> (CString -> IO CInt) -> FilePath -> IO ()
onPath operation call path = withCString path (throwErrnoPathIfMinus1_ operation path . call)

onPaths :: String -> (CString -> CString -> IO CInt) -> FilePath -> FilePath -> IO ()
onPaths operation call first second = withCString second (\other -> onPath operation (`call` other) first)

-- | Tries larger buffers for as long as the action gives nothing.
withGrowingBuffer :: (CString -> Int -> IO (Maybe a)) -> IO a
withGrowingBuffer action = go 1024
  where
    go size = allocaBytes size (`action` size) >>= maybe (go (2 * size)) return
