module Limit where

limit :: Bool
limit = True
