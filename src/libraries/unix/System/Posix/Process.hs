-- | Which process this is.
module System.Posix.Process (getProcessID, getParentProcessID) where

import System.Posix.Types

foreign import ccall unsafe "getpid" getProcessID :: IO ProcessID
foreign import ccall unsafe "getppid" getParentProcessID :: IO ProcessID
