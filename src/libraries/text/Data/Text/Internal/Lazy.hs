{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
-- | A lazy Text as a list of chunks.
module Data.Text.Internal.Lazy
  ( Text (Empty, Chunk), chunk, foldrChunks, foldlChunks, defaultChunkSize, smallChunkSize, chunkOverhead, empty
  ) where

import qualified Data.Text as S
import Data.Text.Internal.Chunks (Text (..), foldlChunks, foldrChunks, empty)

pattern Empty :: Text
pattern Empty = Chunks []

-- | The chunk must not be empty.
pattern Chunk :: S.Text -> Text -> Text
pattern Chunk first rest <- Chunks (first : (Chunks -> rest))
  where
    Chunk !first (Chunks rest) = Chunks (first : rest)

chunk :: S.Text -> Text -> Text
chunk first rest = if S.null first then rest else Chunk first rest

defaultChunkSize, smallChunkSize, chunkOverhead :: Int
defaultChunkSize = 16384 - chunkOverhead
smallChunkSize = 128 - chunkOverhead
chunkOverhead = 16
