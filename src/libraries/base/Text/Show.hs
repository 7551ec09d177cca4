{-# LANGUAGE NoImplicitPrelude #-}

-- | Conversion to text.
module Text.Show (ShowS, Show (..), shows, showChar, showString, showParen, showListWith) where

import GHC.Show
import GHC.Tuple ()
