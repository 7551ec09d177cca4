-- | The tree of a map, drawn and checked.
module Data.Map.Internal.Debug (showTree, showTreeWith, valid) where

import Data.Containers.Internal.Drawing
import Data.Map.Internal (Map (..), valid)

showTree :: (Show k, Show a) => Map k a -> String
showTree = showTreeWith (\key x -> show key ++ ":=" ++ show x) True False

showTreeWith :: (k -> a -> String) -> Bool -> Bool -> Map k a -> String
showTreeWith entry hangs isWide = draw hangs isWide . shape
  where
    shape Tip = Empty
    shape (Bin _ key x Tip Tip) = Leaf (entry key x)
    shape (Bin _ key x left right) = Node (entry key x) (shape left) (shape right)
