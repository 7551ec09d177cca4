{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Lazy strings of bytes.
module Data.ByteString.Lazy (ByteString, module Data.ByteString.Lazy, module Public) where

import qualified Data.ByteString as S
import Data.ByteString.Internal.Chunks
import Data.ByteString.Internal.Chunks as Public hiding (ByteString (..), afterCommonStart, emptyError, inPieces)
import Data.ByteString.Internal.Storage (indexError)
import qualified Data.List as List
import Data.Packed.Internal

#define ITEM Word8
#include "LazyBytes.inc"
