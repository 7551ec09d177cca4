{-# LANGUAGE CPP, NoImplicitPrelude, TypeFamilies #-}
{-# LANGUAGE NoMonoLocalBinds #-}
-- | Lazy text.
module Data.Text.Lazy (Text, module Data.Text.Lazy, module Public) where

import Data.Char (isSpace)
import qualified Data.Char as Char
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.List as List
import Data.Packed.Internal
import qualified Data.Text as S
import Data.Text.Internal.Chunks
import Data.Text.Internal.Chunks as Public hiding (Text (..), afterCommonStart, emptyError, inPieces)
import Data.Text.Internal.Storage (indexError)
import qualified GHC.IsList as Exts

#define LAZY Text
#define ITEM Char
#define COUNT Int64
#include "../../../packed/ChunkItems.inc"
#include "Strings.inc"

dropWhileEnd :: (Char -> Bool) -> Text -> Text
dropWhileEnd skip = foldrChunks trim empty
  where
    trim chunk rest = if null rest then fromStrict (S.dropWhileEnd skip chunk) else Chunks (chunk : toChunks rest)

-- | Each chunk is searched together with as much of the rest as a match that starts in it could reach.
breakOn :: Text -> Text -> (Text, Text)
breakOn needle = if null needle then emptyError "breakOn" else go
  where
    go s@(Chunks []) = (s, s)
    go s@(Chunks (chunk : rest)) = case S.breakOn whole chunk of
      (front, back) | not (S.null back) -> splitAt (lengthOf front) s
      _ -> case S.breakOn whole (edge <> toStrict (take reach (Chunks rest))) of
        (front, back) | not (S.null back) -> splitAt (lengthOf chunk - lengthOf edge + lengthOf front) s
        _ -> let (Chunks more, left) = go (Chunks rest) in (Chunks (chunk : more), left)
      where
        edge = S.takeEnd (fromIntegral reach) chunk
    whole = toStrict needle
    reach = length needle - 1
    lengthOf = fromIntegral . S.length

isInfixOf :: Text -> Text -> Bool
isInfixOf needle s = null needle || not (null (snd (breakOn needle s)))

takeEnd, dropEnd :: Int64 -> Text -> Text
takeEnd count s = drop (length s - max 0 count) s
dropEnd count s = take (length s - max 0 count) s

takeWhileEnd :: (Char -> Bool) -> Text -> Text
takeWhileEnd keep = reverse . takeWhile keep . reverse

toTitle :: Text -> Text
toTitle = fromStrict . S.toTitle . toStrict

scanr :: (Char -> Char -> Char) -> Char -> Text -> Text
scanr f end = pack . List.scanr f end . unpack

scanl1, scanr1 :: (Char -> Char -> Char) -> Text -> Text
scanl1 f = pack . List.scanl1 f . unpack
scanr1 f = pack . List.scanr1 f . unpack

instance Exts.IsList Text where
  type Item Text = Char
  fromList = pack
  toList = unpack

instance Data Text where
  gfoldl apply start whole = start pack `apply` unpack whole
  gunfold field start _ = field (start pack)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.Text.Lazy.Text" "pack"
