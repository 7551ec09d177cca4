-- | The environment.
module System.Posix.Env (getEnv, getEnvDefault, getEnvironment, setEnv, unsetEnv) where

import Control.Monad (when)
import Data.Maybe (fromMaybe, isNothing)
import System.Environment (getEnvironment, lookupEnv, unsetEnv)
import qualified System.Environment as Environment

getEnv :: String -> IO (Maybe String)
getEnv = lookupEnv

getEnvDefault :: String -> String -> IO String
getEnvDefault name usual = fromMaybe usual <$> getEnv name

setEnv :: String -> String -> Bool -> IO ()
setEnv name value overwrites =
  getEnv name >>= \old -> when (overwrites || isNothing old) (Environment.setEnv name value)
