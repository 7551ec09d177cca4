{-# LANGUAGE NoImplicitPrelude #-}
-- | The functions on vectors, for code that takes any kind.
module Data.Vector.Generic
  (Vector, Mutable, convert, module Data.Vector.Generic, module Data.Vector.Internal.GenericFunctions) where

import Data.Vector.Internal.Classes
import Data.Vector.Internal.GenericFunctions hiding (gather)
import Prelude (Int, fst, snd)

update :: (Vector v a, Vector v (Int, a)) => v a -> v (Int, a) -> v a
update v changes = v // toList changes

indexed :: (Vector v a, Vector v (Int, a)) => v a -> v (Int, a)
indexed = imap (,)

zip :: (Vector v a, Vector v b, Vector v (a, b)) => v a -> v b -> v (a, b)
zip = zipWith (,)

unzip :: (Vector v a, Vector v b, Vector v (a, b)) => v (a, b) -> (v a, v b)
unzip v = (map fst v, map snd v)
