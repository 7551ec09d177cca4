module GHC.OldList (module Data.List, module GHC.List) where

import Data.List hiding
  ( all, and, any, concat, concatMap, elem, foldl, foldl', foldl1, foldr, foldr1, length, maximum, minimum, notElem, null, or
  , product, sum
  )
import GHC.List
  ( all, and, any, concat, concatMap, elem, foldl, foldl', foldl1, foldr, foldr1, length, maximum, minimum, notElem, null, or
  , product, sum
  )
import Prelude ()
