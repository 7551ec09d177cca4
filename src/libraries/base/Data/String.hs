{-# LANGUAGE GADTs, NoImplicitPrelude #-}

-- | Overloaded string literals, and the splitting of text into lines and words.
module Data.String (String, IsString (..), lines, words, unlines, unwords) where

import GHC.Base
import GHC.List
import GHC.Unicode

class IsString a where
  fromString :: String -> a

instance a ~ Char => IsString [a] where
  fromString text = text

lines :: String -> [String]
lines [] = []
lines text = line : more
  where
    -- Both are selections from one pair, which the collector resolves: a long line is not kept by its successors.
    (line, more) = splitLine text

splitLine :: String -> (String, [String])
splitLine [] = ([], [])
splitLine ('\n' : rest) = ([], lines rest)
splitLine (c : rest) = let (line, more) = splitLine rest in (c : line, more)

words :: String -> [String]
words text = case dropWhile isSpace text of
  [] -> []
  start -> let (word, rest) = break isSpace start in word : words rest

unlines :: [String] -> String
unlines [] = []
unlines (line : more) = line ++ '\n' : unlines more

unwords :: [String] -> String
unwords [] = []
unwords [word] = word
unwords (word : more) = word ++ ' ' : unwords more
