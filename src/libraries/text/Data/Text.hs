{-# LANGUAGE CPP, NoImplicitPrelude, TypeFamilies #-}
{-# LANGUAGE NoMonoLocalBinds #-}
-- | Strict text.
module Data.Text (Text, module Data.Text) where

import Data.Char (isSpace)
import qualified Data.Char as Char
import Data.Data (Data (..))
import Data.Data.Abstract
import qualified Data.List as List
import Data.Packed.Internal
import Data.Text.Internal.Storage
import GHC.IO (unsafePerformIO)
import qualified GHC.IsList as Exts

#define PACKED Text
#define ITEM Char
#define ITEM_AT charAt
#define PUT_ITEM putChar
#define COUNT Int
#include "../../packed/Slices.inc"
#include "../../packed/Items.inc"
#include "Text/Strings.inc"

breakOn :: Text -> Text -> (Text, Text)
breakOn needle s = if null needle then emptyError "breakOn" else cutAt (fromMaybe (size s) (search needle s)) s

toTitle :: Text -> Text
toTitle = snd . mapAccumL step False
  where
    step isInWord c
      | Char.isLetter c = (True, if isInWord then Char.toLower c else Char.toTitle c)
      | otherwise = (isInWord && not (isSpace c), c)

instance Exts.IsList Text where
  type Item Text = Char
  fromList = pack
  toList = unpack

instance Data Text where
  gfoldl apply start whole = start pack `apply` unpack whole
  gunfold field start _ = field (start pack)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.Text.Text" "pack"
