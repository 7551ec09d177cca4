-- | The parts of a stream that do not depend on the kind of vector.
module Data.Vector.Internal.Step where

data Step s a = Done | Yield a s

data Size = Exactly !Int | AtMost !Int | Unknown

-- States.
data Counted s = Counted !Int s
data Both s t = Both s t

bound :: Size -> Size
bound (Exactly n) = AtMost n
bound size = size

resized :: (Int -> Int) -> Size -> Size
resized f (Exactly n) = Exactly (f n)
resized f (AtMost n) = AtMost (f n)
resized _ Unknown = Unknown

smaller, added :: Size -> Size -> Size
smaller (Exactly m) size = case size of
  Unknown -> AtMost m
  _ -> resized (min m) size
smaller (AtMost m) size = bound (smaller (Exactly m) size)
smaller Unknown size = bound size

added (Exactly m) size = resized (+ m) size
added (AtMost m) size = bound (resized (+ m) size)
added Unknown _ = Unknown
