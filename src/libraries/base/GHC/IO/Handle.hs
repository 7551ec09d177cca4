-- | The operations on handles, with two that "System.IO" lacks.
module GHC.IO.Handle
  ( module GHC.IO.Handle.Control, hDuplicate, hDuplicateTo, hIsEOF, isEOF, hLookAhead, hWaitForInput, hGetChar, hGetLine
  , hGetContents, hGetContents', hPutChar, hPutStr, hGetBuf, hPutBuf
  ) where

import GHC.IO.Handle.Control
import GHC.IO.Handle.Duplicate
import System.IO
