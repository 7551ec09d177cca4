{-# LANGUAGE DataKinds, PolyKinds, TypeFamilyDependencies #-}

-- | Logic in types.
module Data.Type.Bool (If, type (&&), type (||), Not) where

infixr 3 &&
infixr 2 ||

type family If (condition :: Bool) (yes :: k) (no :: k) :: k where
  If 'True yes _ = yes
  If 'False _ no = no

type family (a :: Bool) && (b :: Bool) :: Bool where
  'True && b = b
  'False && _ = 'False
  a && 'True = a
  _ && 'False = 'False
  a && a = a

type family (a :: Bool) || (b :: Bool) :: Bool where
  'True || _ = 'True
  'False || b = b
  _ || 'True = 'True
  a || 'False = a
  a || a = a

type family Not (a :: Bool) = (opposite :: Bool) | opposite -> a where
  Not 'True = 'False
  Not 'False = 'True
