{-# LANGUAGE CPP #-}
-- | Maps with ordered keys that store their values unevaluated. See Note [Lazy and strict maps].
module Data.Map.Lazy
#include "Internal/Values.inc"

infixr 0 `storing`

storing :: a -> b -> b
storing _ result = result
{-# INLINE storing #-}
