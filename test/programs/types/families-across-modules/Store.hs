{-# LANGUAGE ConstrainedClassMethods, ConstraintKinds, DataKinds, FlexibleContexts, GADTs, PolyKinds, TypeFamilies, TypeOperators, UndecidableInstances #-}
module Store where

import Data.Kind

class Container c where
  type Element c
  type Allowed c :: Constraint
  type Allowed c = ()
  data Cursor c
  begin :: c -> Cursor c
  insert :: Allowed c => Element c -> c -> c
  items :: c -> [Element c]

instance Container [a] where
  type Element [a] = a
  newtype Cursor [a] = Position { position :: Int } deriving (Eq, Show)
  begin = Position . length
  insert = (:)
  items = id

infixr 5 :&
data Row (columns :: [Type]) where
  Nil :: Row '[]
  (:&) :: a -> Row rest -> Row (a ': rest)

type family All (c :: k -> Constraint) (items :: [k]) :: Constraint where
  All c '[] = ()
  All c (x ': xs) = (c x, All c xs)

type family (xs :: [k]) ++ (ys :: [k]) :: [k] where
  '[] ++ ys = ys
  (x ': xs) ++ ys = x ': (xs ++ ys)

cells :: All Show columns => Row columns -> [String]
cells Nil = []
cells (x :& rest) = show x : cells rest

append :: Row xs -> Row ys -> Row (xs ++ ys)
append Nil ys = ys
append (x :& xs) ys = x :& append xs ys
