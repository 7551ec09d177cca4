{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
-- | A lazy ByteString as a list of chunks.
module Data.ByteString.Lazy.Internal
  ( ByteString (Empty, Chunk), chunk, foldrChunks, foldlChunks, defaultChunkSize, smallChunkSize, chunkOverhead
  ) where

import qualified Data.ByteString as S
import Data.ByteString.Internal.Chunks (ByteString (..), foldlChunks, foldrChunks)

pattern Empty :: ByteString
pattern Empty = Chunks []

-- | The chunk must not be empty.
pattern Chunk :: S.ByteString -> ByteString -> ByteString
pattern Chunk first rest <- Chunks (first : (Chunks -> rest))
  where
    Chunk !first (Chunks rest) = Chunks (first : rest)

chunk :: S.ByteString -> ByteString -> ByteString
chunk first rest = if S.null first then rest else Chunk first rest

defaultChunkSize, smallChunkSize, chunkOverhead :: Int
defaultChunkSize = 32768 - chunkOverhead
smallChunkSize = 4096 - chunkOverhead
chunkOverhead = 16
