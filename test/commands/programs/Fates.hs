-- Usage: Fates FATE RANK. Every rank fills a table and says its process id. That rank, or all, then meets the fate,
-- and the others wait.
module Main where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.Array
import Data.Array.Base (unsafeAt)
import Data.Maybe
import System.Environment
import System.IO
import System.Mem
import Unsafe.Coerce

fillTable :: Int -> [Int]
fillTable n = if n == 0 then [] else n : fillTable (n - 1)

checkSize :: Int -> Int
checkSize n = assert (n < 0) n

giveUp :: Int -> Int
giveUp n = error ("no use for " ++ show n)

firstOf :: [Int] -> Int
firstOf (n : _) = n

share :: Int -> Int
share n = n `div` (n - n)

descend :: Int -> Int
descend n = 1 + descend (n + 1)

hoard :: [Int] -> Int -> Int
hoard kept n = if n < 0 then length kept else hoard (n : kept) (n + 1)

strayRead :: Int -> Int
strayRead n = listArray (0, 0 :: Int) [n] `unsafeAt` (n * 1000000000)

impossible :: Int -> Int
impossible n = 1 + unsafeCoerce (opaque (Just n)) n

opaque :: a -> a
opaque value = value
{-# NOINLINE opaque #-}

compute :: Int -> Int
compute n = if n < 0 then n else compute (n + 1)

waitForWork :: IO ()
waitForWork = forever (threadDelay 100000)

waitForInput :: IO ()
waitForInput = getLine >>= putStrLn

meet :: String -> Int -> IO ()
meet fate n = case fate of
  "assert" -> print (checkSize n)
  "error" -> print (giveUp n)
  "pattern" -> print (firstOf (drop n [n]))
  "divide" -> print (share n)
  "stack" -> print (descend n)
  "heap" -> print (hoard [] n)
  "segfault" -> print (strayRead n)
  "invariant" -> print (impossible n)
  "compute" -> print (compute n)
  "input" -> waitForInput
  "finish" -> return ()
  _ -> waitForWork

main :: IO ()
main = do
  fate : victim : rest <- getArgs
  rank <- fromMaybe "0" <$> lookupEnv "PMI_RANK"
  let table = fillTable 20000
  size <- evaluate (length table)
  performGC
  process <- takeWhile (/= ' ') <$> readFile "/proc/self/stat"
  putStrLn (unwords ["ready", rank, process]) >> hFlush stdout
  meet (if victim `elem` [rank, "all"] then fate else concat rest) size
  print (sum table)
