-- | Arrays of variables that transactions share.
module Control.Concurrent.STM.TArray (TArray) where

import Control.Monad (replicateM)
import Data.Array.Internal.Mutable (MArray (..))
import GHC.Arr
import GHC.Conc

newtype TArray i e = TArray (Array i (TVar e))
  deriving (Eq)

instance MArray TArray e STM where
  getBounds (TArray cells) = return (bounds cells)
  getNumElements (TArray cells) = return (numElements cells)
  unsafeRead (TArray cells) = readTVar . unsafeAt cells
  unsafeWrite (TArray cells) = writeTVar . unsafeAt cells
  newArray limits x = TArray . listArray limits <$> replicateM (rangeSize limits) (newTVar x)
