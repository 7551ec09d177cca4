-- | Running actions from pure code, or only when their result is needed.
module System.IO.Unsafe (unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO, unsafeFixIO) where

import GHC.IO
import System.IO (fixIO)

unsafeFixIO :: (a -> IO a) -> IO a
unsafeFixIO = fixIO
