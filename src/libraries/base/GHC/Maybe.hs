{-# LANGUAGE NoImplicitPrelude #-}

-- | The 'Maybe' type, which "GHC.Base" needs.
module GHC.Maybe (Maybe (..)) where

import GHC.Classes

data Maybe a = Nothing | Just a
  deriving (Eq, Ord)
