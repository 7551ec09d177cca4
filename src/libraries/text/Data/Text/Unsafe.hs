-- | Operations on the 16-bit units of a text, whose arguments are not checked.
module Data.Text.Unsafe
  ( Iter (..), iter, iter_, reverseIter, reverseIter_, unsafeHead, unsafeTail, lengthWord16, takeWord16, dropWord16
  , unsafeDupablePerformIO, inlinePerformIO, inlineInterleaveST
  ) where

import Control.Monad.ST (ST)
import Control.Monad.ST.Unsafe (unsafeInterleaveST)
import Data.Text.Internal.Storage
import System.IO.Unsafe (unsafeDupablePerformIO)

-- | A character, and how many units it takes.
data Iter = Iter !Char !Int

iter :: Text -> Int -> Iter
iter s i = Iter (charAt s i) (iter_ s i)
{-# INLINE iter #-}

-- | The offset is that of a character's last unit, and the step is negative.
reverseIter :: Text -> Int -> (Char, Int)
reverseIter s i = (charAt s (before s (i + 1)), reverseIter_ s i)

iter_, reverseIter_ :: Text -> Int -> Int
iter_ s i = after s i - i
reverseIter_ s i = before s (i + 1) - i - 1

unsafeHead :: Text -> Char
unsafeHead s = charAt s 0

unsafeTail :: Text -> Text
unsafeTail s = dropWord16 (after s 0) s

lengthWord16 :: Text -> Int
lengthWord16 = size

takeWord16, dropWord16 :: Int -> Text -> Text
takeWord16 = between 0
dropWord16 count s = between count (size s) s

inlinePerformIO :: IO a -> a
inlinePerformIO = unsafeDupablePerformIO

inlineInterleaveST :: ST s a -> ST s a
inlineInterleaveST = unsafeInterleaveST
