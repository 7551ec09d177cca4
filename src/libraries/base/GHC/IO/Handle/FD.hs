module GHC.IO.Handle.FD (stdin, stdout, stderr, openFile, openBinaryFile, openFileBlocking, fdToHandle) where

import System.IO
import System.Posix.Internals (FD)
import qualified System.Posix.IO as Posix
import System.Posix.Types (Fd (..))

openFileBlocking :: FilePath -> IOMode -> IO Handle
openFileBlocking = openFile

fdToHandle :: FD -> IO Handle
fdToHandle = Posix.fdToHandle . Fd
