{-# LANGUAGE NoImplicitPrelude #-}

-- | Unicode characters.
module Data.Char
  ( Char, module GHC.Unicode, isLetter, intToDigit, ord, chr, showLitChar, lexLitChar, readLitChar
  ) where

import GHC.Base
import GHC.Char
import GHC.Read
import GHC.Show
import GHC.Unicode

isLetter :: Char -> Bool
isLetter = isAlpha
