{-# LANGUAGE GADTs, MagicHash, PolyKinds, ScopedTypeVariables #-}

-- | Comparing types at run time, and casts that are checked by it.
module Data.Typeable
  ( Typeable, typeOf, typeRep, (:~:) (..), (:~~:) (..), Proxy (..), cast, eqT, gcast, gcast1, gcast2
  , TypeRep, rnfTypeRep, showsTypeRep, mkFunTy, splitTyConApp, typeRepArgs, typeRepTyCon, funResultTy, typeRepFingerprint
  , TyCon, tyConPackage, tyConModule, tyConName, rnfTyCon, tyConFingerprint
  , typeOf1, typeOf2, typeOf3
  ) where

import Data.Proxy (Proxy (..))
import Data.Type.Equality ((:~:) (..), (:~~:) (..))
import Data.Typeable.Internal hiding (TypeRep (..))
import GHC.Fingerprint
import GHC.Prim (unsafeCoerce#)

type TypeRep = SomeTypeRep

typeRep :: forall proxy a. Typeable a => proxy a -> TypeRep
typeRep _ = someShape (typeRep# @a)

typeOf :: forall a. Typeable a => a -> TypeRep
typeOf _ = someShape (typeRep# @a)

typeOf1 :: forall t a. Typeable t => t a -> TypeRep
typeOf1 _ = someShape (typeRep# @t)

typeOf2 :: forall t a b. Typeable t => t a b -> TypeRep
typeOf2 _ = someShape (typeRep# @t)

typeOf3 :: forall t a b c. Typeable t => t a b c -> TypeRep
typeOf3 _ = someShape (typeRep# @t)

eqT :: forall a b. (Typeable a, Typeable b) => Maybe (a :~: b)
eqT = gcast (Refl :: a :~: a)
{-# NOINLINE eqT #-}

gcast :: forall a b c. (Typeable a, Typeable b) => c a -> Maybe (c b)
gcast = castIfSame (typeRep# @a) (typeRep# @b)

gcast1 :: forall c t t' a. (Typeable t, Typeable t') => c (t a) -> Maybe (c (t' a))
gcast1 = castIfSame (typeRep# @t) (typeRep# @t')

gcast2 :: forall c t t' a b. (Typeable t, Typeable t') => c (t a b) -> Maybe (c (t' a b))
gcast2 = castIfSame (typeRep# @t) (typeRep# @t')

castIfSame :: Shape -> Shape -> a -> Maybe b
castIfSame from to x = if from == to then Just (unsafeCoerce# x) else Nothing
{-# NOINLINE castIfSame #-} -- As for 'cast'.

showsTypeRep :: TypeRep -> ShowS
showsTypeRep = shows

rnfTypeRep :: TypeRep -> ()
rnfTypeRep rep = (rep == rep) `seq` ()

rnfTyCon :: TyCon -> ()
rnfTyCon constructor = (constructor == constructor) `seq` ()

splitTyConApp :: TypeRep -> (TyCon, [TypeRep])
splitTyConApp = fmap (map someShape) . splitShape . shapeOf

typeRepArgs :: TypeRep -> [TypeRep]
typeRepArgs = snd . splitTyConApp

typeRepTyCon :: TypeRep -> TyCon
typeRepTyCon = fst . splitTyConApp

tyConPackage :: TyCon -> String
tyConPackage constructor = case break (== ':') (tyConModule constructor) of
  (package, _ : _) -> package
  ("GHC.Types", _) -> "ghc-prim"
  _ -> "main"

mkFunTy :: TypeRep -> TypeRep -> TypeRep
mkFunTy from to = someShape (function (shapeOf from) (shapeOf to))

-- | The type of a function of the first type applied to a value of the second.
funResultTy :: TypeRep -> TypeRep -> Maybe TypeRep
funResultTy applied argument = case asFunction (shapeOf applied) of
  Just (from, to) | from == shapeOf argument -> Just (someShape to)
  _ -> Nothing

tyConFingerprint :: TyCon -> Fingerprint
tyConFingerprint constructor = fingerprintString (tyConModule constructor ++ "." ++ tyConName constructor)

typeRepFingerprint :: TypeRep -> Fingerprint
typeRepFingerprint rep = case splitTyConApp rep of
  (constructor, arguments) -> fingerprintFingerprints (tyConFingerprint constructor : map typeRepFingerprint arguments)
