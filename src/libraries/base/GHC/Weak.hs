{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Weak pointers and their representation.
module GHC.Weak (Weak (..), mkWeak, deRefWeak, finalize) where

import GHC.Base

data Weak v = Weak (Weak# v)

mkWeak :: k -> v -> Maybe (IO ()) -> IO (Weak v)
mkWeak key value finalizer = IO $ \s -> case finalizer of
  Just action -> case mkWeak# key value (unIO action) s of (# s', weak #) -> (# s', Weak weak #)
  Nothing -> case mkWeakNoFinalizer# key value s of (# s', weak #) -> (# s', Weak weak #)

deRefWeak :: Weak v -> IO (Maybe v)
deRefWeak (Weak weak) = IO $ \s -> case deRefWeak# weak s of
  (# s', 0#, _ #) -> (# s', Nothing #)
  (# s', _, value #) -> (# s', Just value #)

finalize :: Weak v -> IO ()
finalize (Weak weak) = IO $ \s -> case finalizeWeak# weak s of
  (# s', 0#, _ #) -> (# s', () #)
  (# s', _, finalizer #) -> finalizer s'
