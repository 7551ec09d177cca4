{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Strict strings of bytes.
module Data.ByteString (ByteString, module Data.ByteString, module Shared) where

import Data.ByteString.Internal.CStrings as Shared
import Data.ByteString.Internal.Slices as Shared
import Data.ByteString.Internal.Storage
import qualified Data.List as List
import Data.Packed.Internal
import GHC.IO (unsafePerformIO)

#define ITEM Word8
#define ITEM_AT byteAt
#define PUT_ITEM putByte
#include "ByteString/Bytes.inc"
