-- | The environment.
module System.Posix.Env (getEnv, getEnvDefault, getEnvironment, setEnvironment, putEnv, setEnv, unsetEnv, clearEnv) where

import Data.Maybe (fromMaybe)
import Foreign.C
import System.Environment (getEnvironment, lookupEnv, unsetEnv)
import qualified System.Environment as Environment

foreign import ccall unsafe "setenv" c_setenv :: CString -> CString -> Bool -> IO CInt

getEnv :: String -> IO (Maybe String)
getEnv = lookupEnv

getEnvDefault :: String -> String -> IO String
getEnvDefault name usual = fromMaybe usual <$> getEnv name

setEnv :: String -> String -> Bool -> IO ()
setEnv name value overwrites = withCString name $ \variable -> withCString value $ \text ->
  throwErrnoIfMinus1_ "setenv" (c_setenv variable text overwrites)

putEnv :: String -> IO ()
putEnv setting = case break (== '=') setting of (name, value) -> setEnv name (drop 1 value) True

clearEnv :: IO ()
clearEnv = getEnvironment >>= mapM_ (unsetEnv . fst)

setEnvironment :: [(String, String)] -> IO ()
setEnvironment settings = clearEnv >> mapM_ (\(name, value) -> setEnv name value True) settings
