{-# LANGUAGE CPP #-}

-- | A changing state. This variant does not wait for the result of one step before it begins the next.
module Control.Monad.Trans.State.Lazy where

#define MATCH ~
#include "Shared.inc"
