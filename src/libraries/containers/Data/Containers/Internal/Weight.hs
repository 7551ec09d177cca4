-- | The balance rule that the trees of Data.Map and Data.Set share.
--
-- Note [Weight balance]
-- No subtree holds more than three times as many entries as its sibling, unless the two hold
-- only one between them. After one entry is added or removed, a single rotation restores this,
-- or a double one if the inner grandchild is at least twice the size of the outer. Hirai and
-- Yamamoto ("Balancing weight-balanced trees", 2011) examine which pairs of factors are sound.
module Data.Containers.Internal.Weight (outweighs, needsDoubleRotation) where

-- | Whether a subtree of the first size is too large to be the sibling of one of the second.
outweighs :: Int -> Int -> Bool
outweighs heavy light = heavy > 3 * light && heavy > 1
{-# INLINE outweighs #-}

-- | Given the sizes of the inner and the outer child of the subtree that is too large.
needsDoubleRotation :: Int -> Int -> Bool
needsDoubleRotation inner outer = inner >= 2 * outer
{-# INLINE needsDoubleRotation #-}
