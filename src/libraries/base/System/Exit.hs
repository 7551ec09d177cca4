-- | Ending the program with a status.
module System.Exit (ExitCode (..), exitWith, exitFailure, exitSuccess, die) where

import GHC.IO (throwIO)
import GHC.IO.Exception
import System.IO (hPutStrLn, stderr)

exitWith :: ExitCode -> IO a
exitWith (ExitFailure 0) = ioError (IOError Nothing InvalidArgument "exitWith" "ExitFailure 0" Nothing Nothing)
exitWith code = throwIO code

exitFailure, exitSuccess :: IO a
exitFailure = exitWith (ExitFailure 1)
exitSuccess = exitWith ExitSuccess

die :: String -> IO a
die message = hPutStrLn stderr message >> exitFailure
