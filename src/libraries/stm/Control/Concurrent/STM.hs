-- | Memory transactions, with every kind of variable and queue.
module Control.Concurrent.STM (module Exported) where

import Control.Concurrent.STM.TArray as Exported
import Control.Concurrent.STM.TBQueue as Exported
import Control.Concurrent.STM.TChan as Exported
import Control.Concurrent.STM.TMVar as Exported
import Control.Concurrent.STM.TQueue as Exported
import Control.Concurrent.STM.TVar as Exported
import Control.Monad.STM as Exported
