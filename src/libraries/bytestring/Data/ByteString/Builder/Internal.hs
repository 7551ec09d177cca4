-- | A builder as the steps that fill one buffer after another.
module Data.ByteString.Builder.Internal
  ( Builder, BuildStep, BufferRange (..), BuildSignal (..), builder, runBuilderWith, runBuilder, done, bufferFull
  , insertChunk, fillWithBuildStep, empty, append, flush, ensureFree
  , byteStringCopy, byteStringInsert, byteStringThreshold, byteString, maximalCopySize
  , AllocationStrategy, safeStrategy, untrimmedStrategy, toLazyByteStringWith
  , lazyByteString, lazyByteStringCopy, lazyByteStringInsert, lazyByteStringThreshold, shortByteString
  , L.smallChunkSize, L.defaultChunkSize, L.chunkOverhead
  ) where

import qualified Data.ByteString as S
import Data.ByteString.Internal (fromForeignPtr, mallocByteString)
import qualified Data.ByteString.Lazy.Internal as L
import Data.ByteString.Short (ShortByteString, fromShort)
import Data.ByteString.Unsafe (unsafeUseAsCString)
import Foreign
import System.IO.Unsafe (unsafeInterleaveIO, unsafePerformIO)

-- | The free part of a buffer: its start, and the address after it.
data BufferRange = BufferRange !(Ptr Word8) !(Ptr Word8)

type BuildStep a = BufferRange -> IO (BuildSignal a)

-- | Why a step stopped, with the address after what it wrote. A full buffer says how many bytes the next must have.
data BuildSignal a
  = Done !(Ptr Word8) a
  | BufferFull !Int !(Ptr Word8) (BuildStep a)
  | InsertChunk !(Ptr Word8) S.ByteString (BuildStep a)

newtype Builder = Builder (forall r. BuildStep r -> BuildStep r)

instance Semigroup Builder where
  (<>) = append

instance Monoid Builder where
  mempty = empty

builder :: (forall r. BuildStep r -> BuildStep r) -> Builder
builder step = Builder step

runBuilderWith :: Builder -> BuildStep a -> BuildStep a
runBuilderWith (Builder step) = step

runBuilder :: Builder -> BuildStep ()
runBuilder whole = runBuilderWith whole (\(BufferRange at _) -> return (Done at ()))

done :: Ptr Word8 -> a -> BuildSignal a
done = Done

bufferFull :: Int -> Ptr Word8 -> BuildStep a -> BuildSignal a
bufferFull = BufferFull

insertChunk :: Ptr Word8 -> S.ByteString -> BuildStep a -> BuildSignal a
insertChunk = InsertChunk

fillWithBuildStep
  :: BuildStep a -> (Ptr Word8 -> a -> IO b) -> (Ptr Word8 -> Int -> BuildStep a -> IO b)
  -> (Ptr Word8 -> S.ByteString -> BuildStep a -> IO b) -> BufferRange -> IO b
fillWithBuildStep step onDone onFull onChunk range = step range >>= \signal -> case signal of
  Done at x -> onDone at x
  BufferFull needed at next -> onFull at needed next
  InsertChunk at chunk next -> onChunk at chunk next

empty, flush :: Builder
empty = Builder (\next range -> next range)
flush = byteStringInsert S.empty

append :: Builder -> Builder -> Builder
append first second = Builder (\next range -> runBuilderWith first (runBuilderWith second next) range)
{-# INLINE append #-}

ensureFree :: Int -> Builder
ensureFree needed = Builder $ \next range@(BufferRange at end) ->
  if end `minusPtr` at < needed then return (BufferFull needed at next) else next range
{-# INLINE ensureFree #-}

byteString, byteStringCopy, byteStringInsert :: S.ByteString -> Builder
byteString = byteStringThreshold maximalCopySize
byteStringInsert s = Builder (\next (BufferRange at _) -> return (InsertChunk at s next))
byteStringCopy whole = Builder (go whole)
  where
    go :: S.ByteString -> BuildStep r -> BuildStep r
    go s next (BufferRange at end) = do
      let count = min (S.length s) (end `minusPtr` at)
      unsafeUseAsCString s (\source -> copyBytes at (castPtr source) count)
      if count == S.length s
        then next (BufferRange (at `plusPtr` count) end)
        else return (BufferFull 1 end (go (S.drop count s) next))

-- | A string that is longer than this becomes a chunk of its own.
byteStringThreshold :: Int -> S.ByteString -> Builder
byteStringThreshold limit s = if S.length s <= limit then byteStringCopy s else byteStringInsert s

lazyByteString, lazyByteStringCopy, lazyByteStringInsert :: L.ByteString -> Builder
lazyByteString = lazyByteStringThreshold maximalCopySize
lazyByteStringCopy = L.foldrChunks (append . byteStringCopy) empty
lazyByteStringInsert = L.foldrChunks (append . byteStringInsert) empty

lazyByteStringThreshold :: Int -> L.ByteString -> Builder
lazyByteStringThreshold limit = L.foldrChunks (append . byteStringThreshold limit) empty

shortByteString :: ShortByteString -> Builder
shortByteString = byteStringCopy . fromShort

maximalCopySize :: Int
maximalCopySize = 2 * L.smallChunkSize

-- | The size of the first buffer and of the others, and whether a chunk that fills less than half of one is copied.
data AllocationStrategy = AllocationStrategy Int Int Bool

safeStrategy, untrimmedStrategy :: Int -> Int -> AllocationStrategy
safeStrategy first others = AllocationStrategy first others True
untrimmedStrategy first others = AllocationStrategy first others False

toLazyByteStringWith :: AllocationStrategy -> L.ByteString -> Builder -> L.ByteString
toLazyByteStringWith (AllocationStrategy first others trims) ending whole =
  unsafePerformIO (fresh first (runBuilder whole))
  where
    fresh size step = mallocByteString size >>= \buffer -> fill buffer size 0 step
    fill buffer size from step = withForeignPtr buffer $ \start -> do
      let written at = trimmed (fromForeignPtr buffer from (at `minusPtr` start - from))
          trimmed s = if trims && 2 * S.length s < size then S.copy s else s
      signal <- step (BufferRange (start `plusPtr` from) (start `plusPtr` size))
      case signal of
        Done at () -> return $! L.chunk (written at) ending
        BufferFull needed at next -> L.chunk (written at) <$> unsafeInterleaveIO (fresh (max needed others) next)
        InsertChunk at chunk next ->
          L.chunk (written at) . L.chunk chunk <$> unsafeInterleaveIO (fill buffer size (at `minusPtr` start) next)
