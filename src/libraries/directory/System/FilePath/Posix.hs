-- | Another name for "System.FilePath".
module System.FilePath.Posix (module System.FilePath) where

import System.FilePath
