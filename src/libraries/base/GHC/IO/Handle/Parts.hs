{-# LANGUAGE NoImplicitPrelude #-}

-- | What a handle is made of, and the ways in which it can be set.
module GHC.IO.Handle.Parts
  ( Handle (..), Stream (..), Access (..), Settings (..), Buffer (..)
  , IOMode (..), allowsReading, SeekMode (..), BufferMode (..), TextEncoding (..), Newline (..), NewlineMode (..)
  ) where

import GHC.Base
import GHC.Enum
import GHC.IO
import GHC.IO.Bytes
import GHC.IORef
import GHC.Ix
import GHC.MVar
import GHC.Read
import GHC.Show

-- | The stream is kept apart from the lock so that it can be flushed and closed once the lock is unreachable.
data Handle = Handle
  { handleName :: FilePath
  , handleLock :: !(MVar ())
  , handleStream :: !Stream
  , handleScratch :: !(MVar Bytes) -- ^ Lent to one writer at a time. See Note [Writing a lazy string].
  }

instance Eq Handle where
  a == b = handleLock a == handleLock b

instance Show Handle where
  showsPrec _ handle = showString "{handle: " . showString (handleName handle) . showChar '}'

-- | At most one of the two buffers holds anything.
data Stream = Stream
  { descriptor :: !Int
  , access :: !(IORef Access)
  , settings :: !(IORef Settings)
  , input :: !Buffer
  , output :: !Buffer
  }

-- | A handle is semi-closed while a lazy string reads from it.
data Access = Open IOMode | SemiClosed | Closed

data Settings = Settings
  { buffering :: !BufferMode
  , encoding :: !(Maybe TextEncoding) -- ^ None in binary mode.
  , newlines :: !NewlineMode
  }

-- | The bytes that wait to be decoded or written lie from the start up to the end.
data Buffer = Buffer { bufferBytes :: !Bytes, bufferStart :: !(IORef Int), bufferEnd :: !(IORef Int) }

data IOMode = ReadMode | WriteMode | AppendMode | ReadWriteMode
  deriving (Eq, Ord, Ix, Enum, Read, Show)

allowsReading :: IOMode -> Bool
allowsReading mode = mode == ReadMode || mode == ReadWriteMode

data SeekMode = AbsoluteSeek | RelativeSeek | SeekFromEnd
  deriving (Eq, Ord, Ix, Enum, Read, Show)

data BufferMode = NoBuffering | LineBuffering | BlockBuffering (Maybe Int)
  deriving (Eq, Ord, Read, Show)

-- | Latin-1 refuses to write a character above 255; 'Char8' writes its low byte.
data TextEncoding = Utf8 | Latin1 | Char8

instance Show TextEncoding where
  show Utf8 = "UTF-8"
  show Latin1 = "ISO-8859-1"
  show Char8 = "char8"

data Newline = LF | CRLF
  deriving (Eq, Ord, Read, Show)

data NewlineMode = NewlineMode { inputNL :: Newline, outputNL :: Newline }
  deriving (Eq, Ord, Read, Show)
