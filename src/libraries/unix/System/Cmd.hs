-- | The old home of two functions of "System.Process".
module System.Cmd (system, rawSystem) where

import System.Process
