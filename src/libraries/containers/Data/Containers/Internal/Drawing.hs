-- | A binary tree as text, for the @showTree@ functions.
module Data.Containers.Internal.Drawing (Shape (..), draw) where

data Shape = Empty | Leaf String | Node String Shape Shape

-- | The flags ask for the root at the top and not at the left, and for a blank line between branches.
draw :: Bool -> Bool -> Shape -> String
draw hangs isWide = unlines . if hangs then hanging [] else sideways [] []
  where
    -- A margin has the innermost level first. That one is drawn as a branch.
    row margin text = (if null margin then "" else concat (reverse (tail margin)) ++ "+--") ++ text
    gap margin = [concat (reverse margin) ++ "|" | isWide]
    hanging margin shape = case shape of
      Node text left right -> row margin text : gap margin ++ hanging ("|  " : margin) left
        ++ gap margin ++ hanging ("   " : margin) right
      _ -> [row margin (label shape)]
    sideways below above shape = case shape of
      Node text left right -> sideways ("|  " : above) ("   " : above) right ++ gap above ++ [row below text]
        ++ gap below ++ sideways ("   " : below) ("|  " : below) left
      _ -> [row below (label shape)]
    label (Leaf text) = text
    label _ = "|"
