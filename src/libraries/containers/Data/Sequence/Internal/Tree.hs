-- | The tree behind Data.Sequence.
--
-- Note [Finger trees]
-- A sequence is a 2-3 finger tree (Hinze and Paterson, 2006): one to four nodes at each end, around a sequence of
-- nodes that are one level taller. The middle is lazy, which keeps work at the ends amortised O(1) even when old
-- versions are used again. All levels have one type, so that no operation needs a dictionary.
module Data.Sequence.Internal.Tree
  ( Seq (..), Node (..), Digit (..), size, weight, digitWeight, pair, triple, pushLeft, pushRight, popLeft, popRight
  , append, splitAround, elementAt, modifyAt, mapWithIndex, reverse, replicate
  ) where

import Control.Applicative (liftA2, liftA3)
import Data.Foldable
import Prelude hiding (replicate, reverse)

data Seq a = Nil | Single !(Node a) | Deep !Int !(Digit a) (Seq a) !(Digit a)

data Node a = Leaf a | Pair !Int !(Node a) !(Node a) | Triple !Int !(Node a) !(Node a) !(Node a)

-- | The nodes at one end, outermost first.
data Digit a = End | More !(Node a) !(Digit a)

size :: Seq a -> Int
size Nil = 0
size (Single node) = weight node
size (Deep n _ _ _) = n

weight :: Node a -> Int
weight (Leaf _) = 1
weight (Pair n _ _) = n
weight (Triple n _ _ _) = n

digitWeight :: Digit a -> Int
digitWeight End = 0
digitWeight (More node inner) = weight node + digitWeight inner

pair :: Node a -> Node a -> Node a
pair a b = Pair (weight a + weight b) a b

triple :: Node a -> Node a -> Node a -> Node a
triple a b c = Triple (weight a + weight b + weight c) a b c

children :: Node a -> [Node a]
children (Pair _ a b) = [a, b]
children (Triple _ a b c) = [a, b, c]
children (Leaf _) = []

-- | Between a digit at the left or the right end and its nodes from left to right.
leftNodes, rightNodes :: Digit a -> [Node a]
leftNodes End = []
leftNodes (More node inner) = node : leftNodes inner
rightNodes digit = foldl (flip (:)) [] (leftNodes digit)

leftDigit, rightDigit :: [Node a] -> Digit a
leftDigit = foldr More End
rightDigit = foldl (flip More) End

-- The ends

pushLeft :: Node a -> Seq a -> Seq a
pushLeft new Nil = Single new
pushLeft new (Single old) = Deep (weight new + weight old) (More new End) Nil (More old End)
pushLeft new (Deep n left middle right) = case left of
  More a (More b (More c (More d _))) ->
    middle `seq` Deep (n + weight new) (More new (More a End)) (pushLeft (triple b c d) middle) right
  _ -> Deep (n + weight new) (More new left) middle right

pushRight :: Seq a -> Node a -> Seq a
pushRight Nil new = Single new
pushRight (Single old) new = Deep (weight new + weight old) (More old End) Nil (More new End)
pushRight (Deep n left middle right) new = case right of
  More a (More b (More c (More d _))) ->
    middle `seq` Deep (n + weight new) left (pushRight middle (triple d c b)) (More new (More a End))
  _ -> Deep (n + weight new) left middle (More new right)

-- | Gives the first argument for an empty tree, and otherwise hands the end node and the rest to the second.
popLeft, popRight :: r -> (Node a -> Seq a -> r) -> Seq a -> r
popLeft none some tree = case tree of
  Single node -> some node Nil
  Deep n (More node inner) middle right -> some node (mendLeft (n - weight node) inner middle right)
  _ -> none
popRight none some tree = case tree of
  Single node -> some node Nil
  Deep n left middle (More node inner) -> some node (mendRight (n - weight node) left middle inner)
  _ -> none
{-# INLINE popLeft #-}
{-# INLINE popRight #-}

-- | 'Deep' for a digit that may be empty.
mendLeft, mendRight :: Int -> Digit a -> Seq a -> Digit a -> Seq a
mendLeft n End middle right =
  popLeft (fromNodes (rightNodes right)) (\node rest -> Deep n (leftDigit (children node)) rest right) middle
mendLeft n left middle right = Deep n left middle right
mendRight n left middle End =
  popRight (fromNodes (leftNodes left)) (\node rest -> Deep n left rest (rightDigit (children node))) middle
mendRight n left middle right = Deep n left middle right

fromNodes :: [Node a] -> Seq a
fromNodes = foldl' pushRight Nil

-- Joining and cutting

append :: Seq a -> Seq a -> Seq a
append front back = bridge front [] back

bridge :: Seq a -> [Node a] -> Seq a -> Seq a
bridge Nil nodes back = foldr pushLeft back nodes
bridge front nodes Nil = foldl' pushRight front nodes
bridge (Single node) nodes back = bridge Nil (node : nodes) back
bridge front nodes (Single node) = pushRight (bridge front nodes Nil) node
bridge (Deep m left frontMiddle innerRight) nodes (Deep n innerLeft backMiddle right) =
  let !middle = bridge frontMiddle (parents (rightNodes innerRight ++ nodes ++ leftNodes innerLeft)) backMiddle
   in Deep (m + sum (map weight nodes) + n) left middle right

-- | Groups two nodes or more into twos and threes.
parents :: [Node a] -> [Node a]
parents [a, b, c, d] = [pair a b, pair c d]
parents (a : b : c : rest) = triple a b c : parents rest
parents [a, b] = [pair a b]
parents _ = []

-- | What lies before the node that holds a position, that node, and what lies after. The position is in range.
splitAround :: Int -> Seq a -> (Seq a, Node a, Seq a)
splitAround i (Deep _ left middle right)
  | i < leftEnd = case among i (leftNodes left) of
      (before, node, after) -> strictly (fromNodes before) node (withLeft after middle)
  | i < middleEnd = case splitAround (i - leftEnd) middle of
      (front, parent, back) -> case among (i - leftEnd - size front) (children parent) of
        (before, node, after) -> strictly (withRight front before) node (withLeft after back)
  | otherwise = case among (i - middleEnd) (rightNodes right) of
      (before, node, after) -> strictly (withRight middle before) node (fromNodes after)
  where
    leftEnd = digitWeight left
    middleEnd = leftEnd + size middle
    strictly !before node !after = (before, node, after)
    withLeft nodes inner = sized mendLeft (leftDigit nodes) inner right
    withRight inner nodes = sized mendRight left inner (rightDigit nodes)
    sized mend l m r = mend (digitWeight l + size m + digitWeight r) l m r
splitAround _ (Single node) = (Nil, node, Nil)
splitAround _ Nil = outOfRange

among :: Int -> [Node a] -> ([Node a], Node a, [Node a])
among i (node : rest)
  | i < weight node = ([], node, rest)
  | otherwise = case among (i - weight node) rest of (before, found, after) -> (node : before, found, after)
among _ [] = outOfRange

outOfRange :: a
outOfRange = errorWithoutStackTrace "Data.Sequence: position out of range"

-- Positions. Each is in range; those within a right digit are counted back from the end.

-- | In a 'Just', so that the search can be run without evaluating the element.
elementAt :: Int -> Seq a -> Maybe a
elementAt i (Deep n left middle right)
  | i < leftEnd = inLeft i left
  | i < n - digitWeight right = elementAt (i - leftEnd) middle
  | otherwise = inRight (n - i) right
  where
    leftEnd = digitWeight left
    inLeft j (More node inner) = if j < weight node then inNode j node else inLeft (j - weight node) inner
    inLeft _ End = Nothing
    inRight j (More node inner) =
      if j <= weight node then inNode (weight node - j) node else inRight (j - weight node) inner
    inRight _ End = Nothing
elementAt i (Single node) = inNode i node
elementAt _ Nil = Nothing

inNode :: Int -> Node a -> Maybe a
inNode !_ (Leaf x) = Just x
inNode i (Pair _ a b) = if i < weight a then inNode i a else inNode (i - weight a) b
inNode i (Triple _ a b c)
  | i < weight a = inNode i a
  | i < weight a + weight b = inNode (i - weight a) b
  | otherwise = inNode (i - weight a - weight b) c

-- | Replaces an element with the leaf that the function makes of it.
modifyAt :: (a -> Node a) -> Int -> Seq a -> Seq a
modifyAt change = tree
  where
    tree i (Deep n left middle right)
      | i < leftEnd = Deep n (inLeft i left) middle right
      | i < n - digitWeight right = let !changed = tree (i - leftEnd) middle in Deep n left changed right
      | otherwise = Deep n left middle (inRight (n - i) right)
      where
        leftEnd = digitWeight left
    tree i (Single a) = Single (node i a)
    tree _ Nil = Nil
    inLeft i (More a inner) = if i < weight a then More (node i a) inner else More a (inLeft (i - weight a) inner)
    inLeft _ End = End
    inRight i (More a inner) =
      if i <= weight a then More (node (weight a - i) a) inner else More a (inRight (i - weight a) inner)
    inRight _ End = End
    node !_ (Leaf x) = change x
    node i (Pair n a b) = if i < weight a then Pair n (node i a) b else Pair n a (node (i - weight a) b)
    node i (Triple n a b c)
      | i < weight a = Triple n (node i a) b c
      | i < weight a + weight b = Triple n a (node (i - weight a) b) c
      | otherwise = Triple n a b (node (i - weight a - weight b) c)

-- Whole trees

-- | Each level shares one node, so this takes logarithmic time and space.
replicate :: Int -> Node a -> Seq a
replicate count node
  | count <= 8 = fromNodes (copies count)
  | otherwise = case quotRem (count - 2) 3 of
      (inner, spare) ->
        let middle = replicate inner (triple node node node)
         in Deep (count * weight node) (leftDigit (copies (1 + spare))) middle (More node End)
  where
    copies n = take n (repeat node)

reverse :: Seq a -> Seq a
reverse Nil = Nil
reverse (Single node) = Single (mirror node)
reverse (Deep n left middle right) = Deep n (digit right) (reverse middle) (digit left)
  where
    digit = leftDigit . map mirror . leftNodes

mirror :: Node a -> Node a
mirror (Pair n a b) = Pair n (mirror b) (mirror a)
mirror (Triple n a b c) = Triple n (mirror c) (mirror b) (mirror a)
mirror leaf = leaf

mapWithIndex :: (Int -> a -> b) -> Seq a -> Seq b
mapWithIndex f = tree 0
  where
    tree !_ Nil = Nil
    tree i (Single a) = Single (node i a)
    tree i (Deep n left middle right) =
      Deep n (inLeft i left) (tree (i + digitWeight left) middle) (inRight (i + n) right)
    inLeft !_ End = End
    inLeft i (More a inner) = More (node i a) (inLeft (i + weight a) inner)
    inRight !_ End = End
    inRight end (More a inner) = More (node (end - weight a) a) (inRight (end - weight a) inner)
    node !i (Leaf x) = Leaf (f i x)
    node i (Pair n a b) = Pair n (node i a) (node (i + weight a) b)
    node i (Triple n a b c) = Triple n (node i a) (node (i + weight a) b) (node (i + weight a + weight b) c)

instance Functor Seq where
  fmap f = mapWithIndex (\_ x -> f x)

instance Foldable Seq where
  foldr f = tree
    where
      tree end Nil = end
      tree end (Single a) = node a end
      tree end (Deep _ left middle right) =
        foldr node (tree (foldr node end (rightNodes right)) middle) (leftNodes left)
      node (Leaf x) end = f x end
      node (Pair _ a b) end = node a (node b end)
      node (Triple _ a b c) end = node a (node b (node c end))
  foldl f start tree = foldr (flip f) start (reverse tree)
  foldl' f start tree = foldl' f start (toList tree)
  length = size
  null tree = size tree == 0

instance Traversable Seq where
  traverse f = tree
    where
      tree Nil = pure Nil
      tree (Single a) = fmap Single (node a)
      tree (Deep n left middle right) = liftA3
        (\l m r -> Deep n (leftDigit l) m (rightDigit r))
        (traverse node (leftNodes left)) (tree middle) (traverse node (rightNodes right))
      node (Leaf x) = fmap Leaf (f x)
      node (Pair n a b) = liftA2 (Pair n) (node a) (node b)
      node (Triple n a b c) = liftA3 (Triple n) (node a) (node b) (node c)
