{-# LANGUAGE MagicHash, MultiParamTypeClasses, NoImplicitPrelude #-}

-- | Conversion, at no cost, between types that differ only by newtypes.
module Data.Coerce (Coercible, coerce) where

import GHC.Prim

-- | It has no instances: the type checker solves it.
class Coercible a b

type role Coercible representational representational

coerce :: Coercible a b => a -> b
coerce x = unsafeCoerce# x
{-# INLINE coerce #-}
