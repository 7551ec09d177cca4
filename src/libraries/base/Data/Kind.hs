{-# LANGUAGE NoImplicitPrelude #-}

-- | The names of the kinds.
module Data.Kind (Type, Constraint) where

import GHC.Types
