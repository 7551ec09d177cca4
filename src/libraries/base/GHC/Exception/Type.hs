module GHC.Exception.Type (module GHC.Exception) where

import GHC.Exception hiding (ErrorCall (..), errorCallException, prettyCallStack, prettySrcLoc, throw)
