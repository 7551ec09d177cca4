-- | Whether a descriptor is a terminal.
module System.Posix.Terminal (queryTerminal) where

import System.Posix.Internals (c_isatty)
import System.Posix.Types (Fd (..))

queryTerminal :: Fd -> IO Bool
queryTerminal (Fd file) = (== 1) <$> c_isatty file
