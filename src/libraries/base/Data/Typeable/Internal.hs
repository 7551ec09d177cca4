{-# LANGUAGE MagicHash, NoImplicitPrelude, PolyKinds, ScopedTypeVariables #-}

-- | Types as values. The type checker makes every instance, from 'typeConstructor#' and 'typeApplication#'.
module Data.Typeable.Internal
  ( Typeable (..), TypeRep (..), TyCon (..), typeConstructor#, typeApplication#, typeRep, typeOf, cast
  , splitTyConApp
  ) where

import GHC.Base
import GHC.List
import GHC.Show

class Typeable (a :: k) where
  typeRep# :: TypeRep

data TyCon = TyCon { tyConName :: String, tyConModule :: String }
  deriving (Eq, Ord)

data TypeRep = Constructor TyCon | Application TypeRep TypeRep
  deriving (Eq, Ord)

typeConstructor# :: Addr# -> Addr# -> TypeRep
typeConstructor# home name = Constructor (TyCon (unpackCString# name) (unpackCString# home))
{-# NOINLINE typeConstructor# #-}

typeApplication# :: TypeRep -> TypeRep -> TypeRep
typeApplication# = Application

typeRep :: forall proxy a. Typeable a => proxy a -> TypeRep
typeRep _ = typeRep# @a

typeOf :: forall a. Typeable a => a -> TypeRep
typeOf _ = typeRep# @a

cast :: forall a b. (Typeable a, Typeable b) => a -> Maybe b
cast x = if typeRep# @a == typeRep# @b then Just (unsafeCoerce# x) else Nothing
{-# NOINLINE cast #-} -- Code that relies on the new type must not be moved above the test.

splitTyConApp :: TypeRep -> (TyCon, [TypeRep])
splitTyConApp = go []
  where
    go arguments (Constructor constructor) = (constructor, arguments)
    go arguments (Application function argument) = go (argument : arguments) function

instance Show TyCon where
  showsPrec _ = showString . tyConName

instance Show TypeRep where
  showsPrec outer rep = case splitTyConApp rep of
    (TyCon "[]" _, [element]) -> showChar '[' . shows element . showChar ']'
    (TyCon "->" _, [from, to]) -> showParen (outer > 8) (showsPrec 9 from . showString " -> " . showsPrec 8 to)
    (TyCon ('(' : commas) _, fields@(first : rest@(_ : _)))
      | length commas == length fields -> showParen True (shows first . each ',' 0 rest)
    (constructor, []) -> prefix constructor
    (constructor, arguments) -> showParen (outer > 9) (prefix constructor . each ' ' 10 arguments)
    where
      each separator level = foldr (\part more -> showChar separator . showsPrec level part . more) id
      prefix (TyCon name _) = showParen (head name `elem` ":!#$%&*+./<=>?@\\^|-~") (showString name)
