{-# LANGUAGE CPP #-}
-- | Maps with ordered keys that evaluate the values they store. See Note [Lazy and strict maps].
module Data.Map.Strict
#include "Internal/Values.inc"

infixr 0 `storing`

storing :: a -> b -> b
storing !_ result = result
{-# INLINE storing #-}
