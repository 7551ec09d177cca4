-- | Pointers that keep nothing alive, and actions that run when their key dies.
module System.Mem.Weak (Weak, mkWeak, deRefWeak, finalize, mkWeakPtr, addFinalizer, mkWeakPair) where

import GHC.Weak

mkWeakPtr :: k -> Maybe (IO ()) -> IO (Weak k)
mkWeakPtr key = mkWeak key key

addFinalizer :: k -> IO () -> IO ()
addFinalizer key finalizer = () <$ mkWeakPtr key (Just finalizer)

mkWeakPair :: k -> v -> Maybe (IO ()) -> IO (Weak (k, v))
mkWeakPair key value = mkWeak key (key, value)
