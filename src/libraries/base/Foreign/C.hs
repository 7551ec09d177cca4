-- | The types and strings of C.
module Foreign.C (module Exports) where

import Foreign.C.String as Exports
import Foreign.C.Types as Exports
