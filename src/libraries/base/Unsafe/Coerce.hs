{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | A change of type that nothing checks.
module Unsafe.Coerce (unsafeCoerce, unsafeCoerce#) where

import GHC.Prim

unsafeCoerce :: a -> b
unsafeCoerce x = unsafeCoerce# x
{-# NOINLINE unsafeCoerce #-}
