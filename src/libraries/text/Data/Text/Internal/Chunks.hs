{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Lazy text, and the functions that do not look at a character.
module Data.Text.Internal.Chunks where

import qualified Data.List as List
import Data.Packed.Internal
import qualified Data.Text as S

#define LAZY Text
#include "../../../../packed/Chunks.inc"

emptyError :: String -> a
emptyError function = errorWithoutStackTrace ("Data.Text.Lazy." <> function <> ": empty input")
