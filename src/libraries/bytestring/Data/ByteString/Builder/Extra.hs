-- | Control over a builder's buffers, and numbers in the order of the host.
module Data.ByteString.Builder.Extra (module Data.ByteString.Builder.Extra, module Exports) where

import qualified Data.ByteString as S
import Data.ByteString.Builder.Internal as Exports
  ( AllocationStrategy, byteStringCopy, byteStringInsert, byteStringThreshold, flush, safeStrategy, toLazyByteStringWith
  , untrimmedStrategy, lazyByteStringCopy, lazyByteStringInsert, lazyByteStringThreshold
  )
import Data.ByteString.Builder.Internal (Builder)
import qualified Data.ByteString.Builder.Internal as I
import qualified Data.ByteString.Builder.Prim as P
import Data.ByteString.Lazy.Internal as Exports (defaultChunkSize, smallChunkSize)
import Foreign

-- | Given a buffer and its size: how many bytes it wrote, and what is left to do.
type BufferWriter = Ptr Word8 -> Int -> IO (Int, Next)

data Next = Done | More !Int BufferWriter | Chunk !S.ByteString BufferWriter

runBuilder :: Builder -> BufferWriter
runBuilder = go . I.runBuilder
  where
    go step start count = I.fillWithBuildStep step (\at () -> result at Done)
      (\at needed next -> result at (More needed (go next))) (\at chunk next -> result at (Chunk chunk (go next)))
      (I.BufferRange start (start `plusPtr` count))
      where result at next = return (at `minusPtr` start, next)

int16Host :: Int16 -> Builder
int16Host = P.primFixed P.int16Host

int32Host :: Int32 -> Builder
int32Host = P.primFixed P.int32Host

int64Host :: Int64 -> Builder
int64Host = P.primFixed P.int64Host

intHost :: Int -> Builder
intHost = P.primFixed P.intHost

word16Host :: Word16 -> Builder
word16Host = P.primFixed P.word16Host

word32Host :: Word32 -> Builder
word32Host = P.primFixed P.word32Host

word64Host :: Word64 -> Builder
word64Host = P.primFixed P.word64Host

wordHost :: Word -> Builder
wordHost = P.primFixed P.wordHost

floatHost :: Float -> Builder
floatHost = P.primFixed P.floatHost

doubleHost :: Double -> Builder
doubleHost = P.primFixed P.doubleHost
