-- | Running and combining memory transactions.
module Control.Monad.STM (STM, atomically, retry, orElse, check, throwSTM, catchSTM) where

import GHC.Conc

check :: Bool -> STM ()
check holds = if holds then return () else retry
