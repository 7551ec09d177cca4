-- | What a module can import unqualified although it defines its own 'map', 'length' and so on.
module Data.Packed.Internal (module Exports, forRange) where

import Control.DeepSeq as Exports (NFData (..))
import Control.Monad as Exports (unless, when, (<$!>), (>=>))
import Data.Int as Exports (Int64)
import Data.Maybe as Exports (fromMaybe, isJust, listToMaybe)
import Data.String as Exports (IsString (..))
import Data.Word as Exports (Word8)
import Prelude as Exports
  ( Applicative (..), Bool (..), Char, Either (..), Enum (..), Eq (..), FilePath, Functor (..), IO, Int, Integer
  , Integral (..), Maybe (..), Monad (..), Monoid (..), Num (..), Ord (..), Ordering (..), Read (..), Semigroup (..)
  , Show (..), String, const, errorWithoutStackTrace, flip, fromIntegral, fst, id, maybe, not, otherwise, seq, snd
  , ($), ($!), (&&), (.), (<$>), (||)
  )

-- | For each number from the first up to, but not including, the second.
forRange :: Monad m => Int -> Int -> (Int -> m a) -> m ()
forRange from to action = go from
  where
    go i = if i < to then action i >> go (i + 1) else return ()
{-# INLINE forRange #-}
