{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
-- | The types that describe a handle from outside. GHC's constructors are patterns, which serve to find the descriptor.
module GHC.IO.Handle.Types
  ( Handle (FileHandle, DuplexHandle), Handle__ (..), BufferMode (..), Newline (..), NewlineMode (..), nativeNewline
  , nativeNewlineMode, noNewlineTranslation, universalNewlineMode
  ) where

import Control.Concurrent.MVar (MVar, newMVar)
import Data.Typeable (Typeable)
import GHC.IO.Device (IODevice)
import GHC.IO.Handle.FD (handleToFd)
import GHC.IO.Handle.Parts (handleName)
import System.IO
import System.IO.Unsafe (unsafePerformIO)

data Handle__ = forall device. (IODevice device, Typeable device) => Handle__ { haDevice :: !device }

-- | The variable is a new one, so taking it does not lock the handle.
pattern FileHandle :: FilePath -> MVar Handle__ -> Handle
pattern FileHandle name state <- (describe -> (name, state))

-- | It never matches: one stream serves both directions.
pattern DuplexHandle :: FilePath -> MVar Handle__ -> MVar Handle__ -> Handle
pattern DuplexHandle name reader writer <- (const Nothing -> Just (name, reader, writer))

describe :: Handle -> (FilePath, MVar Handle__)
describe handle = (handleName handle, unsafePerformIO (handleToFd handle >>= newMVar . Handle__))
