{-# LANGUAGE NoImplicitPrelude #-}

-- | Truth values.
module Data.Bool (Bool (..), (&&), (||), not, otherwise, bool) where

import GHC.Base

bool :: a -> a -> Bool -> a
bool ifFalse ifTrue condition = if condition then ifTrue else ifFalse
