-- | Whom the process runs as.
module System.Posix.User (getRealUserID, getEffectiveUserID, getRealGroupID, getEffectiveGroupID) where

import System.Posix.Types

foreign import ccall unsafe "getuid" getRealUserID :: IO UserID
foreign import ccall unsafe "geteuid" getEffectiveUserID :: IO UserID
foreign import ccall unsafe "getgid" getRealGroupID :: IO GroupID
foreign import ccall unsafe "getegid" getEffectiveGroupID :: IO GroupID
