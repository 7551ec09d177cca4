{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Strict text.
module Data.Text (Text, module Data.Text) where

import Data.Char (isSpace)
import qualified Data.Char as Char
import qualified Data.List as List
import Data.Packed.Internal
import Data.Text.Internal.Storage
import GHC.IO (unsafePerformIO)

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
