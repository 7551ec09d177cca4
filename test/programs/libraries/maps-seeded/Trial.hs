-- Runs an operation on generated inputs, and prints one result in full and a digest of all.
module Trial (trial, strictness) where

import Control.Exception
import Data.List (foldl')

type Case = (Int, [(Int, Int)], [(Int, Int)])

cases :: [Case]
cases = go [0, 1, 4, 2, 7, 13, 3, 24] (drop 3 (iterate (\s -> s * 48271 `mod` 2147483647) 7))
  where
    go (n : sizes) (k : m : rest) =
      let (xs, more) = splitAt n rest
          (ys, others) = splitAt (m `mod` 9) more
       in (key k, map entry xs, map entry ys) : go sizes others
    go _ _ = []
    entry r = (key r, r `div` 1000 `mod` 10)
    key r = case r `mod` 29 of
      0 -> minBound
      1 -> maxBound
      2 -> r
      n -> n `div` 2 - 7

trial :: Show a => String -> (Int -> [(Int, Int)] -> [(Int, Int)] -> a) -> IO ()
trial name f = putStrLn (unwords [name, show (digest (concat results)), results !! 2])
  where
    results = [show (f k xs ys) | (k, xs, ys) <- cases]
    digest = foldl' (\h c -> (h * 31 + fromEnum c) `rem` 1000003) 0

strictness :: String -> a -> IO ()
strictness name x = do
  outcome <- try (evaluate x)
  putStrLn (name ++ ": " ++ either (\(ErrorCall message) -> message) (const "returns") outcome)
