{-# LANGUAGE CPP #-}

-- | Environment, output and state. This variant does not wait for the result of one step before it begins the next.
module Control.Monad.Trans.RWS.Lazy where

#define MATCH ~
#include "Shared.inc"
