{-# LANGUAGE NoImplicitPrelude #-}

-- | Combinators on functions.
module Data.Function (id, const, (.), flip, ($), (&), on, fix) where

import GHC.Base

infixl 0 `on`
infixl 1 &

(&) :: a -> (a -> b) -> b
x & f = f x
{-# INLINE (&) #-}

on :: (b -> b -> c) -> (a -> b) -> a -> a -> c
on combine view = \x y -> combine (view x) (view y)
{-# INLINE on #-}

fix :: (a -> a) -> a
fix f = let result = f result in result
{-# INLINE fix #-}
