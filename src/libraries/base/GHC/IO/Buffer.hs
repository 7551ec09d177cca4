-- | A block of memory, of which the elements from 'bufL' up to 'bufR' are in use.
module GHC.IO.Buffer where

import Foreign

data Buffer e = Buffer
  { bufRaw :: !(RawBuffer e), bufState :: !BufferState, bufSize :: !Int
  , bufOffset :: !Word64 -- ^ Where in the device it starts.
  , bufL, bufR :: !Int
  }

data BufferState = ReadBuffer | WriteBuffer
  deriving (Eq)

type RawBuffer e = ForeignPtr e
type CharBufElem = Char
type CharBuffer = Buffer Char
type RawCharBuffer = RawBuffer Char

charSize :: Int
charSize = 4

emptyBuffer :: RawBuffer e -> Int -> BufferState -> Buffer e
emptyBuffer raw size state = Buffer raw state size 0 0 0

-- | Given its size in bytes, and in elements.
newBuffer :: Int -> Int -> BufferState -> IO (Buffer e)
newBuffer bytes size state = (\raw -> emptyBuffer raw size state) <$> mallocForeignPtrBytes bytes

newByteBuffer :: Int -> BufferState -> IO (Buffer Word8)
newByteBuffer size = newBuffer size size

newCharBuffer :: Int -> BufferState -> IO CharBuffer
newCharBuffer size = newBuffer (charSize * size) size

isEmptyBuffer, isFullBuffer, isWriteBuffer :: Buffer e -> Bool
isEmptyBuffer buffer = bufferElems buffer == 0
isFullBuffer buffer = bufferAvailable buffer == 0
isWriteBuffer buffer = bufState buffer == WriteBuffer

bufferElems, bufferAvailable :: Buffer e -> Int
bufferElems buffer = bufR buffer - bufL buffer
bufferAvailable buffer = bufSize buffer - bufR buffer

bufferAdd, bufferRemove, bufferAdjustL, bufferAddOffset :: Int -> Buffer e -> Buffer e
bufferAdd count buffer = buffer { bufR = bufR buffer + count }
bufferRemove count buffer = bufferAdjustL (bufL buffer + count) buffer
bufferAdjustL start buffer = if start == bufR buffer then buffer { bufL = 0, bufR = 0 } else buffer { bufL = start }
bufferAddOffset count buffer = buffer { bufOffset = bufOffset buffer + fromIntegral count }

withBuffer :: Buffer e -> (Ptr e -> IO a) -> IO a
withBuffer = withForeignPtr . bufRaw

withRawBuffer :: RawBuffer e -> (Ptr e -> IO a) -> IO a
withRawBuffer = withForeignPtr

-- | Moves what is in use to the start.
slideContents :: Buffer Word8 -> IO (Buffer Word8)
slideContents buffer = do
  withBuffer buffer (\start -> moveBytes start (start `plusPtr` bufL buffer) (bufferElems buffer))
  return buffer { bufL = 0, bufR = bufferElems buffer }

readWord8Buf :: RawBuffer Word8 -> Int -> IO Word8
readWord8Buf raw at = withForeignPtr raw (`peekElemOff` at)

writeWord8Buf :: RawBuffer Word8 -> Int -> Word8 -> IO ()
writeWord8Buf raw at byte = withForeignPtr raw (\start -> pokeElemOff start at byte)

peekCharBuf :: RawCharBuffer -> Int -> IO Char
peekCharBuf raw at = withForeignPtr raw (`peekElemOff` at)

-- | Both give the next index too.
readCharBuf :: RawCharBuffer -> Int -> IO (Char, Int)
readCharBuf raw at = (, at + 1) <$> peekCharBuf raw at

writeCharBuf :: RawCharBuffer -> Int -> Char -> IO Int
writeCharBuf raw at c = (at + 1) <$ withForeignPtr raw (\start -> pokeElemOff start at c)
