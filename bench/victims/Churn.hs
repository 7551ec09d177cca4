-- For bench/failures. Every third rank finishes at once, and so waits in the reduce. The others rebuild a table for
-- ever, which keeps them in the collector and the census for much of their time.
module Main (main) where

import Control.Monad (when)
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import System.Environment (getEnv)
import System.IO (hFlush, stdout)

refresh :: Map.Map Int Int -> Int -> Map.Map Int Int
refresh table key = Map.insertWith (+) (key * 7919 `mod` 20011) key table

main :: IO ()
main = do
  rank <- getEnv "PMI_RANK"
  process <- takeWhile (/= ' ') <$> readFile "/proc/self/stat"
  putStrLn (unwords ["ready", rank, process])
  hFlush stdout
  when (read rank `mod` 3 /= (2 :: Int)) $ print (Map.size (foldl' refresh Map.empty [1 ..]))
