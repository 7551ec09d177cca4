{-# LANGUAGE NoImplicitPrelude #-}

-- | The functors of @mapAccumL@ and its kin.
module GHC.Accumulate where

import GHC.Base

-- | A state passed lazily from left to right, or from right to left.
newtype Forwards s a = Forwards { runForwards :: s -> (s, a) }

newtype Backwards s a = Backwards { runBackwards :: s -> (s, a) }

instance Functor (Forwards s) where
  fmap f m = Forwards (\s -> let (s', x) = runForwards m s in (s', f x))

instance Applicative (Forwards s) where
  pure x = Forwards (\s -> (s, x))
  (<*>) = liftA2 id
  liftA2 f left right = Forwards $ \s ->
    let (s', a) = runForwards left s
        (s'', b) = runForwards right s'
     in (s'', f a b)

instance Functor (Backwards s) where
  fmap f m = Backwards (\s -> let (s', x) = runBackwards m s in (s', f x))

instance Applicative (Backwards s) where
  pure x = Backwards (\s -> (s, x))
  (<*>) = liftA2 id
  liftA2 f left right = Backwards $ \s ->
    let (s', b) = runBackwards right s
        (s'', a) = runBackwards left s'
     in (s'', f a b)
