-- | Trees in which a node has any number of children.
module Data.Tree
  ( Tree (..), Forest, unfoldTree, unfoldForest, unfoldTreeM, unfoldForestM, unfoldTreeM_BF, unfoldForestM_BF
  , foldTree, flatten, levels, drawTree, drawForest
  ) where

import Control.DeepSeq (NFData (..))
import Control.Monad (ap)
import Control.Monad.Fix (MonadFix (..), fix)
import Control.Monad.Zip (MonadZip (..))
import Data.Data (Data)
import Data.Functor.Classes
import Data.List (mapAccumL)
import GHC.Generics (Generic, Generic1)

data Tree a = Node {rootLabel :: a, subForest :: [Tree a]}
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

type Forest a = [Tree a]

instance Applicative Tree where
  pure x = Node x []
  (<*>) = ap

instance Monad Tree where
  Node x children >>= f = case f x of Node y own -> Node y (own ++ map (>>= f) children)

instance MonadFix Tree where
  mfix body = case fix (body . rootLabel) of
    Node x children -> Node x [mfix ((!! i) . subForest . body) | (i, _) <- zip [0 ..] children]

instance MonadZip Tree where
  mzipWith f (Node x xs) (Node y ys) = Node (f x y) (zipWith (mzipWith f) xs ys)

instance Eq1 Tree where
  liftEq same (Node x xs) (Node y ys) = same x y && liftEq (liftEq same) xs ys

instance Ord1 Tree where
  liftCompare order (Node x xs) (Node y ys) = order x y <> liftCompare (liftCompare order) xs ys

instance Show1 Tree where
  liftShowsPrec one many precedence (Node x children) = showParen (precedence > 10) $
    showString "Node {rootLabel = " . one 0 x . showString ", subForest = " . liftShowList one many children
      . showChar '}'

instance NFData a => NFData (Tree a) where
  rnf (Node x children) = rnf x `seq` rnf children

unfoldTree :: (b -> (a, [b])) -> b -> Tree a
unfoldTree grow seed = let (x, seeds) = grow seed in Node x (unfoldForest grow seeds)

unfoldForest :: (b -> (a, [b])) -> [b] -> [Tree a]
unfoldForest grow = map (unfoldTree grow)

-- | The effects run depth first.
unfoldTreeM :: Monad m => (b -> m (a, [b])) -> b -> m (Tree a)
unfoldTreeM grow seed = grow seed >>= \(x, seeds) -> fmap (Node x) (unfoldForestM grow seeds)

unfoldForestM :: Monad m => (b -> m (a, [b])) -> [b] -> m [Tree a]
unfoldForestM grow = mapM (unfoldTreeM grow)

-- | The effects run a level at a time.
unfoldTreeM_BF :: Monad m => (b -> m (a, [b])) -> b -> m (Tree a)
unfoldTreeM_BF grow seed = fmap head (unfoldForestM_BF grow [seed])

unfoldForestM_BF :: Monad m => (b -> m (a, [b])) -> [b] -> m [Tree a]
unfoldForestM_BF _ [] = return []
unfoldForestM_BF grow seeds = do
  level <- mapM grow seeds
  below <- unfoldForestM_BF grow (concatMap snd level)
  return (snd (mapAccumL adopt below level))
  where
    adopt orphans (x, own) = let (children, rest) = splitAt (length own) orphans in (rest, Node x children)

foldTree :: (a -> [b] -> b) -> Tree a -> b
foldTree combine (Node x children) = combine x (map (foldTree combine) children)

-- | Each node before its children.
flatten :: Tree a -> [a]
flatten = foldr (:) []

levels :: Tree a -> [[a]]
levels tree = go [tree]
  where
    go [] = []
    go nodes = map rootLabel nodes : go (concatMap subForest nodes)

drawTree :: Tree String -> String
drawTree = unlines . drawing

drawForest :: [Tree String] -> String
drawForest = unlines . map drawTree

drawing :: Tree String -> [String]
drawing (Node label children) = lines label ++ branches children
  where
    branches [] = []
    branches [final] = branch "`- " "   " final
    branches (child : others) = branch "+- " "|  " child ++ branches others
    branch joint margin child = "|" : zipWith (++) (joint : repeat margin) (drawing child)
