-- | 'MonadRWS' with the lazy transformer.
module Control.Monad.RWS.Lazy (module Exports) where

import Control.Monad as Exports
import Control.Monad.Fix as Exports
import Control.Monad.RWS.Class as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.RWS.Lazy as Exports
  (RWS, RWST (..), evalRWS, evalRWST, execRWS, execRWST, mapRWS, mapRWST, runRWS, rws, withRWS, withRWST)
import Data.Monoid as Exports
