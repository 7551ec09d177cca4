{-# LANGUAGE NoImplicitPrelude #-}

-- | Control structures for any monad.
module Control.Monad
  ( Functor (..), Monad (..), MonadFail (..), MonadPlus (..)
  , mapM, mapM_, forM, forM_, sequence, sequence_, (=<<), (>=>), (<=<), forever, void, join, msum, mfilter, filterM
  , mapAndUnzipM, zipWithM, zipWithM_, foldM, foldM_, replicateM, replicateM_, guard, when, unless
  , liftM, liftM2, liftM3, liftM4, liftM5, ap, (<$!>), (<$>)
  ) where

import Control.Monad.Fail
import Data.Foldable (Foldable, foldlM, forM_, mapM_, msum, sequence_)
import Data.Functor
import Data.Traversable
import GHC.Base
import GHC.List (unzip)
import GHC.Num

infixl 4 <$!>
infixr 1 >=>, <=<

(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
f >=> g = \x -> f x >>= g

(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
g <=< f = f >=> g

(<$!>) :: Monad m => (a -> b) -> m a -> m b
f <$!> m = m >>= \x -> return $! f x
{-# INLINE (<$!>) #-}

guard :: Alternative f => Bool -> f ()
guard holds = if holds then pure () else empty
{-# INLINE guard #-}

unless :: Applicative f => Bool -> f () -> f ()
unless skipped action = if skipped then pure () else action
{-# INLINE unless #-}

-- | The loop is one cyclic action, so running it builds nothing.
forever :: Applicative f => f a -> f b
forever action = let loop = action *> loop in loop
{-# INLINE forever #-}

mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter wanted m = m >>= \x -> if wanted x then return x else mzero

filterM :: Applicative f => (a -> f Bool) -> [a] -> f [a]
filterM wanted xs = foldr (\x rest -> liftA2 (\keep ys -> if keep then x : ys else ys) (wanted x) rest) (pure []) xs
{-# INLINE filterM #-}

mapAndUnzipM :: Applicative f => (a -> f (b, c)) -> [a] -> f ([b], [c])
mapAndUnzipM f xs = unzip <$> traverse f xs

zipWithM :: Applicative f => (a -> b -> f c) -> [a] -> [b] -> f [c]
zipWithM f left right = go left right
  where
    go (a : as) (b : bs) = liftA2 (:) (f a b) (go as bs)
    go _ _ = pure []
{-# INLINE zipWithM #-}

zipWithM_ :: Applicative f => (a -> b -> f c) -> [a] -> [b] -> f ()
zipWithM_ f left right = go left right
  where
    go (a : as) (b : bs) = f a b *> go as bs
    go _ _ = pure ()
{-# INLINE zipWithM_ #-}

foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM f start t = foldlM f start t
{-# INLINE foldM #-}

foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ f start t = foldlM f start t >> return ()
{-# INLINE foldM_ #-}

replicateM :: Applicative f => Int -> f a -> f [a]
replicateM count action = go count
  where
    go n = if n <= 0 then pure [] else liftA2 (:) action (go (n - 1))
{-# INLINE replicateM #-}

replicateM_ :: Applicative f => Int -> f a -> f ()
replicateM_ count action = go count
  where
    go n = if n <= 0 then pure () else action *> go (n - 1)
{-# INLINE replicateM_ #-}
