-- What every generated program may use. Its functions have cost centres too.
module Support where

import Control.Monad.State.Strict
import Data.List (foldl')

-- More constructors than a pointer's tag can tell apart, with lazy, strict and unpacked fields.
data Tree
  = Leaf | Count !Int | Lazy Int Bool | Weight !Double Int | Fork Tree Tree
  | Stem !Tree !Int | Items [Int] | Bud | Large !Int !Double !Int Tree

data Vector = Vector !Double !Double !Int

newtype Reading a = Reading (Int -> a)

instance Functor Reading where
  fmap f (Reading g) = Reading (f . g)

instance Applicative Reading where
  pure x = Reading (const x)
  Reading f <*> Reading g = Reading (\n -> f n (g n))

instance Monad Reading where
  Reading g >>= k = Reading (\n -> case k (g n) of Reading h -> h n)

runReading :: Reading a -> Int -> a
runReading (Reading g) = g

-- A number that depends on all of a small value.
class Digest a where
  digest :: a -> Int

mix :: Int -> Int -> Int
mix a b = a * 31 + b

instance Digest Int where digest = id
instance Digest Bool where digest = fromEnum
instance Digest Integer where digest n = fromInteger (n `mod` 1000000007)
instance Digest Double where digest x = if isNaN x then 1 else foldl' mix 0 (map fromEnum (show x))
instance Digest Vector where digest (Vector x y n) = digest x `mix` digest y `mix` n
instance Digest a => Digest [a] where digest = foldl' mix 7 . map digest
instance Digest a => Digest (Maybe a) where digest = maybe 3 digest
instance (Digest a, Digest b) => Digest (a, b) where digest (a, b) = digest a `mix` digest b

instance Digest Tree where
  digest = go (3 :: Int)
    where
      go 0 _ = 0
      go depth tree = case tree of
        Leaf -> 1
        Count n -> n
        Lazy n b -> n `mix` digest b
        Weight x n -> digest x `mix` n
        Fork l r -> go (depth - 1) l `mix` go (depth - 1) r
        Stem t n -> go (depth - 1) t `mix` n
        Items ns -> digest ns
        Bud -> 2
        Large a x b t -> a `mix` digest x `mix` b `mix` go (depth - 1) t

polynomial :: Num a => a -> a -> a
polynomial x y = x * y + x - 3

larger :: Ord a => a -> a -> a
larger x y = if x < y then y else x

twice :: (a -> a) -> a -> a
twice f = f . f

counted :: Monad m => [Int] -> (Int -> m a) -> StateT Int m ()
counted items action = forM_ items $ \item -> lift (action item) >> modify' (+ item)
