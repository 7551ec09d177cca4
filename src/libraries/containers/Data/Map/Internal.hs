-- | "Data.Map.Lazy" with the constructors of its tree, and the functions that keep that in balance.
module Data.Map.Internal (Map (..), Size, bin, balanceL, balanceR, link, link2, balance, glue, module Public) where

import Data.Map.Internal.Tree (Map (..), append, balance, balanceLeft, balanceRight, glue, link, node)
import Data.Map.Lazy as Public

type Size = Int

bin, balanceL, balanceR :: k -> a -> Map k a -> Map k a -> Map k a
bin = node
balanceL = balanceLeft
balanceR = balanceRight

link2 :: Map k a -> Map k a -> Map k a
link2 = append
