{-# LANGUAGE CPP #-}
-- | Maps with Int keys that store their values unevaluated. See Note [Lazy and strict maps].
module Data.IntMap.Lazy
#include "Internal/Values.inc"

infixr 0 `storing`

storing :: a -> b -> b
storing _ result = result
{-# INLINE storing #-}
