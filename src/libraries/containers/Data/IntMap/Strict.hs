{-# LANGUAGE CPP #-}
-- | Maps with Int keys that evaluate the values they store. See Note [Lazy and strict maps].
module Data.IntMap.Strict
#include "Internal/Values.inc"

infixr 0 `storing`

storing :: a -> b -> b
storing !_ result = result
{-# INLINE storing #-}
