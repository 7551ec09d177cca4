{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Lazy strings of bytes, each seen as a character.
module Data.ByteString.Lazy.Char8 (ByteString, module Data.ByteString.Lazy.Char8, module Public) where

import qualified Data.ByteString.Char8 as S
import Data.ByteString.Internal.Chunks
import Data.ByteString.Internal.Chunks as Public hiding (ByteString (..), afterCommonStart, emptyError, inPieces)
import Data.ByteString.Internal.Storage (indexError)
import Data.ByteString.Lazy ()
import Data.Char (isDigit, isSpace)
import qualified Data.List as List
import Data.Packed.Internal
import Text.Read (read)

#define ITEM Char
#include "../LazyBytes.inc"

#define TEXT ByteString
#include "../../../../packed/Lines.inc"
#include "../Numbers.inc"
