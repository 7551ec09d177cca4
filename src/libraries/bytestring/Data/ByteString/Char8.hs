{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Strict strings of bytes, each seen as a character.
module Data.ByteString.Char8 (ByteString, module Data.ByteString.Char8, module Shared) where

import Data.ByteString ()
import Data.ByteString.Internal.CStrings as Shared
import Data.ByteString.Internal.Slices as Shared
import Data.ByteString.Internal.Storage
import Data.Char (isDigit, isSpace)
import qualified Data.List as List
import Data.Packed.Internal
import GHC.IO (unsafePerformIO)
import Text.Read (read)

#define ITEM Char
#define ITEM_AT charAt
#define PUT_ITEM putChar
#include "Bytes.inc"

#define TEXT ByteString
#include "../../../packed/Lines.inc"
#include "Numbers.inc"

dropSpace, strip :: ByteString -> ByteString
dropSpace = dropWhile isSpace
strip = dropWhileEnd isSpace . dropSpace
