{-# LANGUAGE NoImplicitPrelude #-}

-- | A choice of two types.
module Data.Either
  ( Either (..), either, lefts, rights, partitionEithers, isLeft, isRight, fromLeft, fromRight
  ) where

import GHC.Base
import GHC.Monoid
import GHC.Read
import GHC.Show
import GHC.Tuple ()

data Either a b = Left a | Right b
  deriving (Eq, Ord, Read, Show)

instance Functor (Either a) where
  fmap _ (Left a) = Left a
  fmap f (Right b) = Right (f b)

instance Applicative (Either a) where
  pure = Right
  Left a <*> _ = Left a
  Right f <*> next = fmap f next

instance Monad (Either a) where
  Left a >>= _ = Left a
  Right b >>= f = f b

instance Semigroup (Either a b) where
  Left _ <> next = next
  found <> _ = found
  stimes = stimesIdempotent

either :: (a -> c) -> (b -> c) -> Either a b -> c
either left _ (Left a) = left a
either _ right (Right b) = right b

lefts :: [Either a b] -> [a]
lefts choices = [a | Left a <- choices]

rights :: [Either a b] -> [b]
rights choices = [b | Right b <- choices]

partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers [] = ([], [])
partitionEithers (choice : choices) = case choice of
  Left a -> (a : as, bs)
  Right b -> (as, b : bs)
  where
    (as, bs) = partitionEithers choices

isLeft, isRight :: Either a b -> Bool
isLeft = either (const True) (const False)
isRight = either (const False) (const True)

fromLeft :: a -> Either a b -> a
fromLeft other = either id (const other)

fromRight :: b -> Either a b -> b
fromRight other = either (const other) id
