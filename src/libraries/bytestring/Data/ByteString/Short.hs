-- | Strings of bytes that are compact, for keeping many small ones.
module Data.ByteString.Short (ShortByteString, module Exports) where

import Data.ByteString.Short.Internal (ShortByteString)
import Data.ByteString.Short.Internal as Exports hiding (ShortByteString (..), copyToPtr, createFromPtr, unsafeIndex)
