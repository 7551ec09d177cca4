-- | Running actions from pure code, or only when their result is needed.
module System.IO.Unsafe (unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO) where

import GHC.IO
