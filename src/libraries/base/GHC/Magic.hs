{-# LANGUAGE MagicHash #-}
module GHC.Magic (inline, noinline, lazy, oneShot, runRW#) where

import GHC.Exts
