-- | All that we have of the unix package.
module System.Posix (module Exports) where

import System.Posix.Directory as Exports
import System.Posix.Env as Exports
import System.Posix.Files as Exports
import System.Posix.IO as Exports
import System.Posix.Process as Exports
import System.Posix.Signals as Exports
import System.Posix.Temp as Exports
import System.Posix.Terminal as Exports
import System.Posix.Time as Exports
import System.Posix.Types as Exports
import System.Posix.Unistd as Exports
import System.Posix.User as Exports
