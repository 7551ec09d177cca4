module GHC.IO.Handle.Text (module System.IO) where

import System.IO
  (hGetBuf, hGetBufNonBlocking, hGetBufSome, hGetChar, hGetContents, hGetLine, hPutBuf, hPutChar, hPutStr, hPutStrLn, hWaitForInput)
