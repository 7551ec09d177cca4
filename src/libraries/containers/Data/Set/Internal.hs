-- | "Data.Set" with the constructors of its tree, and the functions that keep that in balance.
module Data.Set.Internal (Set (..), Size, bin, balanceL, balanceR, link, merge, glue, module Public) where

import Data.Set as Public
import Data.Set.Internal.Tree (Set (..), append, balanceLeft, balanceRight, glue, link, node)

type Size = Int

bin, balanceL, balanceR :: a -> Set a -> Set a -> Set a
bin = node
balanceL = balanceLeft
balanceR = balanceRight

merge :: Set a -> Set a -> Set a
merge = append
