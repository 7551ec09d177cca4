{-# LANGUAGE NoImplicitPrelude #-}

-- | Equality.
module Data.Eq (Eq (..)) where

import GHC.Classes
import GHC.Tuple ()
