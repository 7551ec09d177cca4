-- | Pointers. See Note [Pointers].
module Foreign.Ptr (Ptr, nullPtr, castPtr, plusPtr, minusPtr, alignPtr) where

import GHC.Ptr
