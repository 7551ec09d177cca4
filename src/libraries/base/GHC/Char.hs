{-# LANGUAGE NoImplicitPrelude #-}

-- | The checked conversion from a code point.
module GHC.Char (chr) where

import GHC.Base
import GHC.Show

chr :: Int -> Char
chr code = if code >= 0 && code <= 0x10FFFF then unsafeChr code else badCodePoint code

badCodePoint :: Int -> a
badCodePoint code = errorWithoutStackTrace ("Prelude.chr: bad argument: " ++ showsPrec 9 code "")
{-# NOINLINE badCodePoint #-}
