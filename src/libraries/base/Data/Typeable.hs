{-# LANGUAGE GADTs, MagicHash, PolyKinds, ScopedTypeVariables #-}

-- | Comparing types at run time, and casts that are checked by it.
module Data.Typeable
  ( Typeable, typeOf, typeRep, (:~:) (..), Proxy (..), cast, eqT, gcast
  , TypeRep, showsTypeRep, splitTyConApp, typeRepArgs, typeRepTyCon, funResultTy
  , TyCon, tyConModule, tyConName
  ) where

import Data.Proxy (Proxy (..))
import Data.Type.Equality ((:~:) (..))
import Data.Typeable.Internal
import GHC.Prim (unsafeCoerce#)

eqT :: forall a b. (Typeable a, Typeable b) => Maybe (a :~: b)
eqT = gcast (Refl :: a :~: a)
{-# NOINLINE eqT #-}

gcast :: forall a b c. (Typeable a, Typeable b) => c a -> Maybe (c b)
gcast x = if typeRep# @a == typeRep# @b then Just (unsafeCoerce# x) else Nothing
{-# NOINLINE gcast #-} -- As for 'cast'.

showsTypeRep :: TypeRep -> ShowS
showsTypeRep = shows

typeRepArgs :: TypeRep -> [TypeRep]
typeRepArgs = snd . splitTyConApp

typeRepTyCon :: TypeRep -> TyCon
typeRepTyCon = fst . splitTyConApp

-- | The type of a function of the first type applied to a value of the second.
funResultTy :: TypeRep -> TypeRep -> Maybe TypeRep
funResultTy function argument = case splitTyConApp function of
  (TyCon "->" _, [from, to]) | from == argument -> Just to
  _ -> Nothing
