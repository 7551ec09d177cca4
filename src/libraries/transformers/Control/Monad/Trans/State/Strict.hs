{-# LANGUAGE CPP #-}

-- | A changing state. This variant evaluates each step's tuple, though not its fields, before it begins the next.
module Control.Monad.Trans.State.Strict where

#define MATCH
#include "Shared.inc"
