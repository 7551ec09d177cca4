{-# LANGUAGE NoImplicitPrelude #-}

-- | Structures that can be reduced to a summary.
module Data.Foldable
  ( Foldable (..), foldrM, foldlM, traverse_, for_, sequenceA_, asum, mapM_, forM_, sequence_, msum
  , concat, concatMap, and, or, any, all, maximumBy, minimumBy, notElem, find
  ) where

import Data.Either
import Data.Maybe
import GHC.Base hiding (foldr)
import qualified GHC.List as List
import GHC.Monoid
import GHC.Num
import GHC.Tuple (Solo (..))

infix 4 `elem`, `notElem`

class Foldable t where
  fold :: Monoid m => t m -> m
  foldMap, foldMap' :: Monoid m => (a -> m) -> t a -> m
  foldr, foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl, foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1, foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum, minimum :: Ord a => t a -> a
  sum, product :: Num a => t a -> a

  fold t = foldMap id t
  foldMap f t = foldr (\x rest -> f x `mappend` rest) mempty t
  foldMap' f t = foldl' (\acc x -> acc <> f x) mempty t
  foldr f end t = runRightwards (foldMap (\x -> Rightwards (f x)) t) end
  foldr' f end t = foldl (\continue x !acc -> continue $! f x acc) id t end
  foldl f start t = runLeftwards (foldMap (\x -> Leftwards (\acc -> f acc x)) t) start
  foldl' f start t = foldr (\x continue acc -> continue $! f acc x) id t start
  foldr1 f t = orEmpty "foldr1" (foldr (\x rest -> Just (maybe x (f x) rest)) Nothing t)
  foldl1 f t = orEmpty "foldl1" (foldl (\acc x -> Just (maybe x (`f` x) acc)) Nothing t)
  toList t = foldr (:) [] t
  null t = foldr (\_ _ -> False) True t
  length t = foldl' (\count _ -> count + 1) 0 t
  elem x t = any (== x) t
  maximum t = reduceStrictly "maximum" (\a b -> if a >= b then a else b) t
  minimum t = reduceStrictly "minimum" (\a b -> if a <= b then a else b) t
  sum t = foldl' (+) 0 t
  product t = foldl' (*) 1 t

-- | Functions under composition, in each direction: with these 'foldMap' gives the two folds.
newtype Rightwards a = Rightwards { runRightwards :: a -> a }

newtype Leftwards a = Leftwards { runLeftwards :: a -> a }

instance Semigroup (Rightwards a) where
  Rightwards f <> Rightwards g = Rightwards (f . g)

instance Monoid (Rightwards a) where
  mempty = Rightwards id

instance Semigroup (Leftwards a) where
  Leftwards f <> Leftwards g = Leftwards (g . f)

instance Monoid (Leftwards a) where
  mempty = Leftwards id

orEmpty :: String -> Maybe a -> a
orEmpty function = fromMaybe (errorWithoutStackTrace (function ++ ": empty structure"))

reduceStrictly :: Foldable t => String -> (a -> a -> a) -> t a -> a
reduceStrictly function f t = case toList t of
  [] -> orEmpty function Nothing
  [x] -> x
  x : y : rest -> List.foldl' f (f x y) rest
{-# INLINE reduceStrictly #-}

instance Foldable [] where
  foldMap f xs = List.foldr (\x rest -> f x `mappend` rest) mempty xs
  fold = mconcat
  foldr = List.foldr
  foldr' f end xs = List.foldl' (\acc x -> f x acc) end (List.reverse xs)
  foldl = List.foldl
  foldl' = List.foldl'
  foldr1 = List.foldr1
  foldl1 = List.foldl1
  toList xs = xs
  null = List.null
  length = List.length
  elem = List.elem
  maximum = List.maximum
  minimum = List.minimum
  sum = List.sum
  product = List.product

instance Foldable Maybe where
  foldMap = maybe mempty
  foldr f end = maybe end (`f` end)
  foldl f start = maybe start (f start)

instance Foldable NonEmpty where
  foldMap f ~(x :| xs) = f x `mappend` foldMap f xs
  foldr f end ~(x :| xs) = f x (List.foldr f end xs)
  foldl f start (x :| xs) = List.foldl f (f start x) xs
  foldl' f start (x :| xs) = List.foldl' f start (x : xs)
  foldr1 f (x :| xs) = List.foldr1 f (x : xs)
  foldl1 f (x :| xs) = List.foldl f x xs
  toList ~(x :| xs) = x : xs

instance Foldable (Either a) where
  foldMap = either (const mempty)
  foldr f end = either (const end) (`f` end)
  null = isLeft

instance Foldable ((,) a) where
  foldMap f (_, x) = f x
  foldr f end (_, x) = f x end

-- Folds with effects. Inlined at a list, each becomes a plain loop.

foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM f end t = foldl (\continue x acc -> f x acc >>= continue) return t end

foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM f start t = go start (toList t)
  where
    go acc [] = return acc
    go acc (x : xs) = f acc x >>= \next -> go next xs
{-# INLINE foldlM #-}

traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ f t = foldr (\x rest -> f x *> rest) (pure ()) t
{-# INLINE traverse_ #-}

for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ t f = traverse_ f t
{-# INLINE for_ #-}

mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ f t = foldr (\x rest -> f x >> rest) (return ()) t
{-# INLINE mapM_ #-}

forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ t f = mapM_ f t
{-# INLINE forM_ #-}

sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ t = traverse_ id t

sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ t = mapM_ id t

asum :: (Foldable t, Alternative f) => t (f a) -> f a
asum t = foldr (<|>) empty t

msum :: (Foldable t, MonadPlus m) => t (m a) -> m a
msum t = asum t

-- Special folds

concat :: Foldable t => t [a] -> [a]
concat t = List.concat (toList t)
{-# INLINE concat #-}

concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap f t = List.concatMap f (toList t)
{-# INLINE concatMap #-}

and, or :: Foldable t => t Bool -> Bool
and t = all id t
or t = any id t

any, all :: Foldable t => (a -> Bool) -> t a -> Bool
any holds t = foldr (\x rest -> holds x || rest) False t
all holds t = foldr (\x rest -> holds x && rest) True t
{-# INLINE any #-}
{-# INLINE all #-}

-- | Of equal elements, 'maximumBy' gives the last and 'minimumBy' the first.
maximumBy, minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order t = reduceStrictly "maximumBy" (\a b -> case order a b of { GT -> a; _ -> b }) t
minimumBy order t = reduceStrictly "minimumBy" (\a b -> case order a b of { GT -> b; _ -> a }) t

notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem x t = not (elem x t)
{-# INLINE notElem #-}

find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find wanted t = foldr (\x rest -> if wanted x then Just x else rest) Nothing t
{-# INLINE find #-}

instance Foldable Solo where
  foldr f end (Solo x) = f x end
