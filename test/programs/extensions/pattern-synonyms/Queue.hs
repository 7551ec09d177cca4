{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
module Queue (Queue (Nil, (:>)), pattern Single, toList) where

data Queue a = Queue [a] [a]

infixr 5 :>

pattern Nil :: Queue a
pattern Nil = Queue [] []

pattern (:>) :: a -> Queue a -> Queue a
pattern x :> rest <- (pop -> Just (x, rest))
  where
    x :> Queue front back = Queue (x : front) back

{-# COMPLETE Nil, (:>) #-}
{-# INLINE pop #-}

pattern Single x = x :> Nil

pop :: Queue a -> Maybe (a, Queue a)
pop (Queue [] []) = Nothing
pop (Queue [] back) = pop (Queue (reverse back) [])
pop (Queue (x : front) back) = Just (x, Queue front back)

toList :: Queue a -> [a]
toList Nil = []
toList (x :> rest) = x : toList rest
