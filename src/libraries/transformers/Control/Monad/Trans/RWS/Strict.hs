{-# LANGUAGE CPP #-}

-- | Environment, output and state. This variant evaluates each step's tuple, though not its fields, before it begins the next.
module Control.Monad.Trans.RWS.Strict where

#define MATCH
#include "Shared.inc"
