-- | Cutting lists into pieces.
module Data.List.Split
  ( splitOn, splitOneOf, splitWhen, endBy, endByOneOf, wordsBy, linesBy, chunksOf, splitPlaces, splitPlacesBlanks
  , chop, divvy, module Data.List.Split.Internal
  ) where

import Data.List (stripPrefix)
import Data.List.Split.Internal

-- | An empty separator is found before every element.
splitOn :: Eq a => [a] -> [a] -> [[a]]
splitOn [] list = [] : map (: []) list
splitOn separator list = pieces (stripPrefix separator) list

splitOneOf :: Eq a => [a] -> [a] -> [[a]]
splitOneOf separators = splitWhen (`elem` separators)

splitWhen :: (a -> Bool) -> [a] -> [[a]]
splitWhen isSeparator = pieces skip
  where
    skip (x : rest) | isSeparator x = Just rest
    skip _ = Nothing

-- | Cuts wherever the function can skip a separator.
pieces :: ([a] -> Maybe [a]) -> [a] -> [[a]]
pieces skip list = let (piece, others) = cut list in piece : others
  where
    cut rest | Just later <- skip rest = ([], pieces skip later)
    cut (x : rest) = let (piece, others) = cut rest in (x : piece, others)
    cut [] = ([], [])

endBy, endByOneOf :: Eq a => [a] -> [a] -> [[a]]
endBy separator = withoutFinalBlank . splitOn separator
endByOneOf separators = withoutFinalBlank . splitOneOf separators

wordsBy, linesBy :: (a -> Bool) -> [a] -> [[a]]
wordsBy isSeparator = filter (not . null) . splitWhen isSeparator
linesBy isSeparator = withoutFinalBlank . splitWhen isSeparator

withoutFinalBlank :: [[a]] -> [[a]]
withoutFinalBlank [[]] = []
withoutFinalBlank (piece : others) = piece : withoutFinalBlank others
withoutFinalBlank [] = []

chunksOf :: Int -> [a] -> [[a]]
chunksOf size = chop (\list -> (take size list, drop size list))

-- | Pieces of the given sizes. The first stops when the list runs out, and the second goes on with empty ones.
splitPlaces, splitPlacesBlanks :: Integral n => [n] -> [a] -> [[a]]
splitPlaces (size : sizes) list@(_ : _) =
  let (piece, rest) = splitAt (fromIntegral size) list in piece : splitPlaces sizes rest
splitPlaces _ _ = []
splitPlacesBlanks (size : sizes) list =
  let (piece, rest) = splitAt (fromIntegral size) list in piece : splitPlacesBlanks sizes rest
splitPlacesBlanks [] _ = []

chop :: ([a] -> (b, [a])) -> [a] -> [b]
chop _ [] = []
chop bite list = let (x, rest) = bite list in x : chop bite rest

-- | The whole windows of a size, each starting the given step after the last.
divvy :: Int -> Int -> [a] -> [[a]]
divvy size step = takeWhile ((== size) . length) . chop (\list -> (take size list, drop step list))
