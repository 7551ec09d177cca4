-- | Ways out of a state thread that the type checker cannot vouch for.
module Control.Monad.ST.Unsafe (unsafeInterleaveST, unsafeDupableInterleaveST, unsafeIOToST, unsafeSTToIO) where

import GHC.IO
import GHC.ST
