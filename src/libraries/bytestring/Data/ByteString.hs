{-# LANGUAGE CPP, NoImplicitPrelude, TypeFamilies #-}
{-# LANGUAGE NoMonoLocalBinds #-}
-- | Strict strings of bytes.
module Data.ByteString (ByteString, module Data.ByteString, module Shared) where

import Data.ByteString.Internal.CStrings as Shared
import Data.ByteString.Internal.Slices as Shared
import Data.ByteString.Internal.Storage
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.List as List
import Data.Packed.Internal
import GHC.IO (unsafePerformIO)
import qualified GHC.IsList as Exts

#define ITEM Word8
#define ITEM_AT byteAt
#define PUT_ITEM putByte
#include "ByteString/Bytes.inc"

instance Exts.IsList ByteString where
  type Item ByteString = Word8
  fromList = pack
  toList = unpack

instance Data ByteString where
  gfoldl apply start whole = start pack `apply` unpack whole
  gunfold field start _ = field (start pack)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.ByteString.ByteString" "pack"

findIndexEnd :: (Word8 -> Bool) -> ByteString -> Maybe Int
findIndexEnd wanted s = case size (dropWhileEnd (not . wanted) s) of
  0 -> Nothing
  kept -> Just (kept - 1)

breakByte :: Word8 -> ByteString -> (ByteString, ByteString)
breakByte x = break (== x)
