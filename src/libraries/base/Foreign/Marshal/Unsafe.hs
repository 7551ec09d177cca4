-- | Marshalling as pure code.
module Foreign.Marshal.Unsafe (unsafeLocalState) where

import GHC.IO (unsafeDupablePerformIO)

unsafeLocalState :: IO a -> a
unsafeLocalState = unsafeDupablePerformIO
