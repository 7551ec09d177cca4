-- | New files and folders, whose names start as asked.
module System.Posix.Temp (mkstemp, mkstemps, mkdtemp) where

import Foreign.C
import System.IO (Handle)
import System.Posix.IO (fdToHandle)
import System.Posix.Types (Fd (..))

foreign import ccall unsafe "mkstemps" c_mkstemps :: CString -> CInt -> IO CInt
foreign import ccall unsafe "mkdtemp" c_mkdtemp :: CString -> IO CString

mkstemp :: String -> IO (FilePath, Handle)
mkstemp prefix = mkstemps prefix ""

mkstemps :: String -> String -> IO (FilePath, Handle)
mkstemps prefix suffix = withCString (prefix ++ "XXXXXX" ++ suffix) $ \name -> do
  file <- withCStringLen suffix (throwErrnoIfMinus1 "mkstemp" . c_mkstemps name . fromIntegral . snd)
  (,) <$> peekCString name <*> fdToHandle (Fd file)

mkdtemp :: String -> IO FilePath
mkdtemp prefix = withCString (prefix ++ "XXXXXX") (\name -> throwErrnoIfNull "mkdtemp" (c_mkdtemp name) >>= peekCString)
