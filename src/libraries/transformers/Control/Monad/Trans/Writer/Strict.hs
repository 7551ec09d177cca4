{-# LANGUAGE CPP #-}

-- | An accumulated output. This variant evaluates each step's tuple, though not its fields, before it begins the next.
module Control.Monad.Trans.Writer.Strict where

#define MATCH
#include "Shared.inc"
