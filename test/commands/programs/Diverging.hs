-- Each of four ranks does something else: 1 runs longer, 2 throws, and 3 exits at once.
module Main where

import Control.Concurrent
import System.Environment
import System.Exit

shared, onlyOnZero, onlyOnOne, onlyOnTwo :: Int -> Int
shared n = if n == 0 then 0 else 1 + shared (n - 1)
onlyOnZero n = shared n
onlyOnOne n = shared (2 * n)
onlyOnTwo n = if shared n > 0 then error "rank two gives up" else 0

main :: IO ()
main = do
  rank <- getEnv "PMI_RANK"
  case rank of
    "0" -> print (onlyOnZero 9)
    "1" -> threadDelay 300000 >> print (onlyOnOne 9)
    "2" -> print (onlyOnTwo 4)
    _ -> exitSuccess
