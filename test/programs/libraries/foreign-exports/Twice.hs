module Twice () where

foreign export ccall "twice_of" (+) :: Double -> Double -> Double
