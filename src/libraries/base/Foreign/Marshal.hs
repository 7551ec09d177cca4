-- | Memory by pointer.
module Foreign.Marshal (module Exports) where

import Foreign.Marshal.Alloc as Exports
import Foreign.Marshal.Array as Exports
import Foreign.Marshal.Error as Exports
import Foreign.Marshal.Pool as Exports
import Foreign.Marshal.Utils as Exports
