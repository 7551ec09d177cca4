{-# LANGUAGE UnboxedTuples #-}
-- | Making a text in a mutable array.
module Data.Text.Internal.Private (runText, span_) where

import Control.Monad.ST (ST, runST)
import qualified Data.Text as T
import Data.Text.Array
import Data.Text.Internal

-- | The action ends by calling its argument with the array and the number of units that it wrote.
runText :: (forall s. (MArray s -> Int -> ST s Text) -> ST s Text) -> Text
runText make = runST (make (\array count -> unsafeFreeze array >>= \kept -> return $! text kept 0 count))

span_ :: (Char -> Bool) -> Text -> (# Text, Text #)
span_ keep s = case T.span keep s of (front, back) -> (# front, back #)
