-- | Two handles on one open file.
module GHC.IO.Handle.Duplicate (hDuplicate, hDuplicateTo) where

import Control.Monad (when)
import Foreign.C.Error
import GHC.IO.Descriptor
import GHC.IO.Handle.Open
import GHC.IO.Handle.Parts
import GHC.IO.Handle.Stream
import GHC.IORef
import System.Posix.Internals (c_dup, c_dup2)

hDuplicate :: Handle -> IO Handle
hDuplicate original = withStream "hDuplicate" original $ \stream -> do
  mode <- settle stream
  file <- throwErrnoIfMinus1 "dup" (c_dup (fromIntegral (descriptor stream)))
  copy <- adoptAs Special (handleName original) (fromIntegral file) mode Nothing
  copy <$ (readIORef (settings stream) >>= writeIORef (settings (handleStream copy)))

-- | The second handle now leads to the file of the first.
hDuplicateTo :: Handle -> Handle -> IO ()
hDuplicateTo source target = when (source /= target) $
  withStream "hDuplicateTo" target $ \old -> withStream "hDuplicateTo" source $ \new -> do
    _ <- settle new
    _ <- settle old
    throwErrnoIfMinus1_ "dup2" (c_dup2 (fromIntegral (descriptor new)) (fromIntegral (descriptor old)))
    readIORef (settings new) >>= writeIORef (settings old)

-- | Empties the buffers, so that the file's own position is the handle's. What was read ahead from a pipe stays.
settle :: Stream -> IO IOMode
settle stream = openMode stream <* flushOutput stream <* (identify (descriptor stream) >>= giveBack)
  where
    giveBack (Regular _) = discardInput stream
    giveBack _ = return ()
