{-# LANGUAGE EmptyCase #-}

-- | The type with no values.
module Data.Void (Void, absurd, vacuous) where

import Control.Exception (Exception)

data Void

absurd :: Void -> a
absurd impossible = case impossible of {}

vacuous :: Functor f => f Void -> f a
vacuous = fmap absurd

instance Eq Void where
  _ == _ = True

instance Ord Void where
  compare _ _ = EQ

instance Show Void where
  showsPrec _ = absurd

instance Read Void where
  readsPrec _ _ = []

instance Semigroup Void where
  x <> _ = x

instance Exception Void
