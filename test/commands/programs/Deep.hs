-- Takes a census while a list, a chain of thunks or a recursion is as deep as the argument says.
module Main where

import Control.Exception
import Data.IORef
import Control.Monad
import System.Environment
import System.IO.Unsafe
import System.Mem

makeList :: Int -> [()] -> [()]
makeList 0 cells = cells
makeList n cells = makeList (n - 1) (() : cells)

addLink :: IORef Int -> IO ()
addLink total = readIORef total >>= \n -> writeIORef total (n + 1)

recurse :: Int -> Int -> Int
recurse bottom 0 = bottom
recurse bottom n = 1 + recurse bottom (n - 1)

main :: IO ()
main = do
  [shape, size] <- getArgs
  let depth = read size
  case shape of
    "list" -> evaluate (makeList depth []) >>= \cells -> performGC >> print (length cells)
    "chain" -> do
      total <- newIORef 0
      replicateM_ depth (addLink total)
      performGC
      readIORef total >>= print
    _ -> unsafeInterleaveIO (performGC >> return 0) >>= \bottom -> print (recurse bottom depth)
