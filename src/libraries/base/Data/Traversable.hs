{-# LANGUAGE NoImplicitPrelude #-}

-- | Structures that can be walked from left to right with an effect at each element.
module Data.Traversable (Traversable (..), for, forM, mapAccumL, mapAccumR, fmapDefault, foldMapDefault) where

import Data.Either
import Data.Foldable (Foldable)
import Data.Tuple
import GHC.Accumulate
import GHC.Base
import GHC.Monoid
import GHC.Tuple (Solo (..))

class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse f t = sequenceA (fmap f t)
  sequenceA t = traverse id t
  mapM f t = traverse f t
  sequence t = sequenceA t

instance Traversable [] where
  traverse = traverseList
  sequenceA xs = traverseList id xs
  mapM f xs = traverseList f xs
  sequence xs = traverseList id xs

traverseList :: Applicative f => (a -> f b) -> [a] -> f [b]
traverseList f xs = foldr (\x rest -> liftA2 (:) (f x) rest) (pure []) xs
{-# INLINE traverseList #-}

instance Traversable Maybe where
  traverse _ Nothing = pure Nothing
  traverse f (Just x) = fmap Just (f x)

instance Traversable NonEmpty where
  traverse f ~(x :| xs) = liftA2 (:|) (f x) (traverse f xs)

instance Traversable (Either a) where
  traverse _ (Left a) = pure (Left a)
  traverse f (Right x) = fmap Right (f x)

instance Traversable ((,) a) where
  traverse f (a, x) = fmap ((,) a) (f x)

for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for t f = traverse f t
{-# INLINE for #-}

forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM t f = mapM f t
{-# INLINE forM #-}

mapAccumL :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL f start t = runForwards (traverse (\x -> Forwards (\s -> f s x)) t) start

mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumR f start t = runBackwards (traverse (\x -> Backwards (\s -> f s x)) t) start

fmapDefault :: Traversable t => (a -> b) -> t a -> t b
fmapDefault f t = snd (mapAccumL (\s x -> (s, f x)) () t)

foldMapDefault :: (Traversable t, Monoid m) => (a -> m) -> t a -> m
foldMapDefault f t = fst (traverse (\x -> (f x, x)) t)

deriving instance Traversable Solo
