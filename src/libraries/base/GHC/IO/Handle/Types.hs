-- | The types that describe a handle from outside.
module GHC.IO.Handle.Types
  ( Handle, BufferMode (..), Newline (..), NewlineMode (..), nativeNewline, nativeNewlineMode, noNewlineTranslation
  , universalNewlineMode
  ) where

import System.IO
