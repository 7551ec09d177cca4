-- | Computations that use mutable state inside and are pure from outside.
module Control.Monad.ST (ST, runST, fixST, RealWorld, stToIO) where

import Control.Exception.Base (NonTermination (..))
import GHC.IO (stToIO, unsafeIOToST, unsafeSTToIO)
import GHC.IO.Knot (tieKnot)
import GHC.Prim (RealWorld)
import GHC.ST

fixST :: (a -> ST s a) -> ST s a
fixST body = unsafeIOToST (tieKnot NonTermination (unsafeSTToIO . body))
