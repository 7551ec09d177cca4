module Expression where

import {-# SOURCE #-} Statement

data Expression = Number Int | Run Statement Expression deriving Show

evaluate :: Expression -> ([Int], Int)
evaluate (Number n) = ([], n)
evaluate (Run first rest) = let (later, value) = evaluate rest in (output first ++ later, value)
