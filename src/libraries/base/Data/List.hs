{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Operations on lists.
module Data.List
  ( (++), head, last, tail, init, uncons, singleton, null, length
  , map, reverse, intersperse, intercalate, transpose, subsequences, permutations
  , foldl, foldl', foldl1, foldl1', foldr, foldr1, concat, concatMap, and, or, any, all, sum, product, maximum, minimum
  , scanl, scanl', scanl1, scanr, scanr1, mapAccumL, mapAccumR, iterate, iterate', repeat, replicate, cycle, unfoldr
  , take, drop, splitAt, takeWhile, dropWhile, dropWhileEnd, span, break, stripPrefix, group, inits, tails
  , isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf, elem, notElem, lookup, find, filter, partition
  , (!!), elemIndex, elemIndices, findIndex, findIndices
  , zip, zip3, zipWith, zipWith3, unzip, unzip3, module Data.List.Zip, lines, words, unlines, unwords
  , nub, delete, (\\), union, intersect, module Data.List.Sort
  , nubBy, deleteBy, deleteFirstsBy, unionBy, intersectBy, groupBy, maximumBy, minimumBy
  , genericLength, genericTake, genericDrop, genericSplitAt, genericIndex, genericReplicate
  ) where

import Data.Foldable
import Data.List.Sort
import Data.List.Zip
import Data.String
import Data.Traversable
import GHC.Base hiding (foldr)
import GHC.List hiding
  ( all, and, any, concat, concatMap, elem, foldl, foldl', foldl1, foldr, foldr1, length, maximum, minimum, notElem
  , null, or, product, sum
  )
import GHC.Num
import GHC.Real

infix 5 \\

-- Building and rearranging

singleton :: a -> [a]
singleton x = [x]

unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr next start = go start
  where
    go seed = case next seed of
      Nothing -> []
      Just (x, later) -> x : go later
{-# INLINE unfoldr #-}

intersperse :: a -> [a] -> [a]
intersperse _ [] = []
intersperse separator (first : others) = first : go others
  where
    go [] = []
    go (x : xs) = separator : x : go xs

intercalate :: [a] -> [[a]] -> [a]
intercalate _ [] = []
intercalate separator (first : others) = first ++ go others
  where
    go [] = []
    go (x : xs) = separator ++ x ++ go xs

-- | Rows that have run out are passed over.
transpose :: [[a]] -> [[a]]
transpose [] = []
transpose ([] : rows) = transpose rows
transpose ((x : xs) : rows) = (x : heads rows) : transpose (xs : rests rows)
  where
    heads others = [y | y : _ <- others]
    rests others = [ys | _ : ys <- others]

-- | In the order of counting in binary, with the first element as the lowest bit.
subsequences :: [a] -> [[a]]
subsequences list = [] : nonEmpty list
  where
    nonEmpty [] = []
    nonEmpty (x : xs) = [x] : withAndWithout x (nonEmpty xs)
    withAndWithout _ [] = []
    withAndWithout x (ys : others) = ys : (x : ys) : withAndWithout x others

-- | All the orders of the first n elements come before any that moves the next, so the list may be infinite.
permutations :: [a] -> [[a]]
permutations list = list : moving [] list
  where
    moving _ [] = []
    moving earlier (x : later) = foldr (placing x later []) (moving (x : earlier) later) (permutations earlier)
    placing _ _ _ [] others = others
    placing x later passed rest@(y : ys) others =
      foldl' (flip (:)) (x : rest ++ later) passed : placing x later (y : passed) ys others

-- Sublists

dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd _ [] = []
dropWhileEnd unwanted (x : xs) = let rest = dropWhileEnd unwanted xs in if unwanted x && null rest then [] else x : rest

stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix [] rest = Just rest
stripPrefix (p : ps) (x : xs) | p == x = stripPrefix ps xs
stripPrefix _ _ = Nothing

group :: Eq a => [a] -> [[a]]
group xs = groupBy (==) xs

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy _ [] = []
groupBy same (x : xs) = let (alike, rest) = span (same x) xs in (x : alike) : groupBy same rest

inits, tails :: [a] -> [[a]]
inits list = [] : go 1 list
  where
    go !_ [] = []
    go count (_ : xs) = take count list : go (count + 1) xs
tails list = list : case list of
  [] -> []
  _ : xs -> tails xs

isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf [] _ = True
isPrefixOf (p : ps) (x : xs) = p == x && isPrefixOf ps xs
isPrefixOf _ [] = False
isSuffixOf suffix list = lead suffix list
  where
    -- One cursor starts the suffix's length ahead of the other, and both move until it reaches the end.
    lead [] ahead = suffix == follow ahead list
    lead (_ : rest) (_ : ahead) = lead rest ahead
    lead _ [] = False
    follow (_ : ahead) (_ : behind) = follow ahead behind
    follow _ behind = behind
isInfixOf part list = isPrefixOf part list || case list of
  [] -> False
  _ : xs -> isInfixOf part xs
isSubsequenceOf [] _ = True
isSubsequenceOf _ [] = False
isSubsequenceOf wanted@(w : ws) (x : xs) = isSubsequenceOf (if w == x then ws else wanted) xs

-- Searching

partition :: (a -> Bool) -> [a] -> ([a], [a])
partition _ [] = ([], [])
partition wanted (x : xs) = if wanted x then (x : yes, no) else (yes, x : no)
  where
    (yes, no) = partition wanted xs

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x xs = findIndex (x ==) xs

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x xs = findIndices (x ==) xs

findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex wanted list = go 0# list
  where
    go _ [] = Nothing
    go i (x : xs) = if wanted x then Just (I# i) else go (i +# 1#) xs
{-# INLINE findIndex #-}

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices wanted list = go 0# list
  where
    go _ [] = []
    go i (x : xs) = if wanted x then I# i : go (i +# 1#) xs else go (i +# 1#) xs

-- Lists as sets

nub :: Eq a => [a] -> [a]
nub xs = nubBy (==) xs

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy same list = go [] list
  where
    go _ [] = []
    go seen (x : xs) = if any (`same` x) seen then go seen xs else x : go (x : seen) xs
{-# INLINE nubBy #-}

delete :: Eq a => a -> [a] -> [a]
delete _ [] = []
delete x (y : ys) = if x == y then ys else y : delete x ys

deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy _ _ [] = []
deleteBy same x (y : ys) = if same x y then ys else y : deleteBy same x ys

(\\), union, intersect :: Eq a => [a] -> [a] -> [a]
xs \\ ys = foldl (\rest y -> delete y rest) xs ys
union xs ys = unionBy (==) xs ys
intersect xs ys = intersectBy (==) xs ys

deleteFirstsBy, unionBy, intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy same xs ys = foldl (\rest y -> deleteBy same y rest) xs ys
unionBy same xs ys = xs ++ deleteFirstsBy same (nubBy same ys) xs
intersectBy same xs ys = if null xs || null ys then [] else filter (\x -> any (same x) ys) xs

-- Counting with any number

genericLength :: Num n => [a] -> n
genericLength [] = 0
genericLength (_ : xs) = 1 + genericLength xs

genericTake, genericDrop :: Integral n => n -> [a] -> [a]
genericTake count list
  | count > 0, x : xs <- list = x : genericTake (count - 1) xs
  | otherwise = []
genericDrop count list
  | count > 0, _ : xs <- list = genericDrop (count - 1) xs
  | otherwise = list

genericSplitAt :: Integral n => n -> [a] -> ([a], [a])
genericSplitAt count list
  | count > 0, x : xs <- list = let (front, back) = genericSplitAt (count - 1) xs in (x : front, back)
  | otherwise = ([], list)

genericIndex :: Integral n => [a] -> n -> a
genericIndex list position
  | position < 0 = errorWithoutStackTrace "List.genericIndex: negative argument."
  | x : _ <- genericDrop position list = x
  | otherwise = errorWithoutStackTrace "List.genericIndex: index too large."

genericReplicate :: Integral n => n -> a -> [a]
genericReplicate count x = genericTake count (repeat x)
