-- | Adding and removing one element along a single path, which is several times as fast as a cut and a join.
module Data.Sequence.Internal.Edit (insertLeaf, deleteLeaf) where

import Data.Sequence.Internal.Tree

-- | One node, or two of its height from left to right.
data Row a = One !(Node a) | Two !(Node a) !(Node a)

-- | Puts a leaf in front of the one at a position, which is in range.
insertLeaf :: Node a -> Int -> Seq a -> Seq a
insertLeaf new = tree
  where
    tree i (Deep n left middle right)
      | i < leftEnd = case inLeft i left of
          More a (More b (More c (More d (More e _)))) ->
            middle `seq` Deep (n + 1) (More a (More b End)) (pushLeft (triple c d e) middle) right
          grown -> Deep (n + 1) grown middle right
      | i < n - digitWeight right = let !grown = tree (i - leftEnd) middle in Deep (n + 1) left grown right
      | otherwise = case inRight (n - i) right of
          More a (More b (More c (More d (More e _)))) ->
            middle `seq` Deep (n + 1) left (pushRight middle (triple e d c)) (More a (More b End))
          grown -> Deep (n + 1) left middle grown
      where
        leftEnd = digitWeight left
    tree i (Single a) = case node i a of
      One x -> Single x
      Two x y -> pushLeft x (Single y)
    tree _ Nil = Nil
    inLeft i (More a inner)
      | i >= weight a = More a (inLeft (i - weight a) inner)
      | otherwise = case node i a of { One x -> More x inner; Two x y -> More x (More y inner) }
    inLeft _ End = End
    inRight i (More a inner)
      | i > weight a = More a (inRight (i - weight a) inner)
      | otherwise = case node (weight a - i) a of { One x -> More x inner; Two x y -> More y (More x inner) }
    inRight _ End = End
    node !_ old@(Leaf _) = Two new old
    node i (Pair _ a b)
      | i < weight a = One (node i a `before` b)
      | otherwise = One (a `after` node (i - weight a) b)
    node i (Triple _ a b c)
      | i < weight a = case node i a of { One x -> One (triple x b c); Two x y -> four x y b c }
      | i < bEnd = case node (i - weight a) b of { One x -> One (triple a x c); Two x y -> four a x y c }
      | otherwise = case node (i - bEnd) c of { One x -> One (triple a b x); Two x y -> four a b x y }
      where
        bEnd = weight a + weight b

four :: Node a -> Node a -> Node a -> Node a -> Row a
four a b c d = Two (pair a b) (pair c d)

-- | The parent of a row and its neighbour.
before :: Row a -> Node a -> Node a
before (One a) b = pair a b
before (Two a b) c = triple a b c

after :: Node a -> Row a -> Node a
after a (One b) = pair a b
after a (Two b c) = triple a b c

-- | What is left of a node: one of the same height, one that is a level shorter, or nothing.
data Remnant a = Level !(Node a) | Sunk !(Node a) | Gone

-- | The position is in range. Seldom does a node of a digit lose its height, and then the tree is cut and joined.
deleteLeaf :: Int -> Seq a -> Seq a
deleteLeaf position whole = case tree position whole of
  Just shrunk -> shrunk
  Nothing -> case splitAround position whole of (front, _, back) -> append front back
  where
    tree i (Deep n left middle right)
      | i < leftEnd = inLeft i left `into` \shrunk -> Deep (n - 1) shrunk middle right
      | i < n - digitWeight right = tree (i - leftEnd) middle `into` \shrunk -> Deep (n - 1) left shrunk right
      | otherwise = inRight (n - i) right `into` Deep (n - 1) left middle
      where
        leftEnd = digitWeight left
    tree i (Single a) = level i a `into` Single
    tree _ Nil = Nothing
    inLeft i (More a inner)
      | i < weight a = level i a `into` (`More` inner)
      | otherwise = inLeft (i - weight a) inner `into` More a
    inLeft _ End = Nothing
    inRight i (More a inner)
      | i <= weight a = level (weight a - i) a `into` (`More` inner)
      | otherwise = inRight (i - weight a) inner `into` More a
    inRight _ End = Nothing
    level i a = case without i a of { Level x -> Just x; _ -> Nothing }

into :: Maybe a -> (a -> b) -> Maybe b
into (Just x) build = Just $! build x
into Nothing _ = Nothing

without :: Int -> Node a -> Remnant a
without !_ (Leaf _) = Gone
without i (Pair _ a b)
  | i < weight a = remnant (without i a `joinLeft` b)
  | otherwise = remnant (a `joinRight` without (i - weight a) b)
  where
    remnant (One x) = Sunk x
    remnant (Two x y) = Level (pair x y)
without i (Triple _ a b c)
  | i < weight a = Level ((without i a `joinLeft` b) `before` c)
  | i < weight a + weight b = Level (a `after` (without (i - weight a) b `joinLeft` c))
  | otherwise = Level (a `after` (b `joinRight` without (i - weight a - weight b) c))

-- | A remnant beside a neighbour of its old height, which takes it in if it has sunk.
joinLeft :: Remnant a -> Node a -> Row a
joinLeft (Level a) neighbour = Two a neighbour
joinLeft (Sunk a) (Pair _ b c) = One (triple a b c)
joinLeft (Sunk a) (Triple _ b c d) = four a b c d
joinLeft _ neighbour = One neighbour

joinRight :: Node a -> Remnant a -> Row a
joinRight neighbour (Level a) = Two neighbour a
joinRight (Pair _ a b) (Sunk c) = One (triple a b c)
joinRight (Triple _ a b c) (Sunk d) = four a b c d
joinRight neighbour _ = One neighbour
