{-# LANGUAGE CPP #-}

-- | An accumulated output. This variant does not wait for the result of one step before it begins the next.
module Control.Monad.Trans.Writer.Lazy where

#define MATCH ~
#include "Shared.inc"
