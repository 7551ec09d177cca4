{-# LANGUAGE CPP, NoImplicitPrelude, TypeFamilies #-}
{-# LANGUAGE NoMonoLocalBinds #-}
-- | Lazy strings of bytes.
module Data.ByteString.Lazy (ByteString, module Data.ByteString.Lazy, module Public) where

import qualified Data.ByteString as S
import Data.ByteString.Internal.Chunks
import Data.ByteString.Internal.Chunks as Public hiding (ByteString (..), afterCommonStart, emptyError, inPieces)
import Data.ByteString.Internal.Storage (indexError)
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.List as List
import Data.Packed.Internal
import qualified GHC.IsList as Exts

#define ITEM Word8
#include "LazyBytes.inc"

instance Exts.IsList ByteString where
  type Item ByteString = Word8
  fromList = pack
  toList = unpack

instance Data ByteString where
  gfoldl apply start whole = start pack `apply` unpack whole
  gunfold field start _ = field (start pack)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.ByteString.Lazy.ByteString" "pack"

unzip :: [(Word8, Word8)] -> (ByteString, ByteString)
unzip pairs = (pack (List.map fst pairs), pack (List.map snd pairs))

findIndexEnd :: (Word8 -> Bool) -> ByteString -> Maybe Int64
findIndexEnd wanted = List.foldl' (\_ i -> Just i) Nothing . findIndices wanted

elemIndexEnd :: Word8 -> ByteString -> Maybe Int64
elemIndexEnd x = findIndexEnd (== x)
