module Limit where

limit :: Int
spare :: Int
