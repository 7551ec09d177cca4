-- | The tree of a map, drawn.
module Data.IntMap.Internal.Debug (showTree, showTreeWith) where

import Data.Containers.Internal.Drawing
import Data.IntMap.Internal.Tree (IntMap (..))

showTree :: Show a => IntMap a -> String
showTree = showTreeWith True False

showTreeWith :: Show a => Bool -> Bool -> IntMap a -> String
showTreeWith hangs isWide = draw hangs isWide . shape
  where
    shape (Bin _ left right) = Node "*" (shape left) (shape right)
    shape (Tip key x) = Leaf (" " ++ show key ++ ":=" ++ show x)
    shape Nil = Empty
