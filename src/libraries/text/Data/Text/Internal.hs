{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
-- | A text as a slice of an array.
module Data.Text.Internal (Text (Text), text, textP, empty, empty_, safe, firstf) where

import Data.Bifunctor (first)
import Data.Text (Text, empty)
import Data.Text.Array (Array)
import Data.Text.Internal.Storage (fromParts, parts)
import GHC.IO.Bytes (isSurrogate)

-- | The offset and the length count 16-bit units.
pattern Text :: Array -> Int -> Int -> Text
pattern Text array start count <- (parts -> (array, start, count))
  where
    Text array start count = fromParts array start count

text, textP :: Array -> Int -> Int -> Text
text array start count = if count == 0 then empty else Text array start count
textP = text

empty_ :: Text
empty_ = empty

safe :: Char -> Char
safe c = if isSurrogate (fromEnum c) then '\xFFFD' else c

firstf :: (a -> c) -> Maybe (a, b) -> Maybe (c, b)
firstf = fmap . first
