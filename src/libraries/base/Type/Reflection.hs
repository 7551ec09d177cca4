{-# LANGUAGE GADTs, MagicHash, PatternSynonyms, PolyKinds, ScopedTypeVariables, ViewPatterns #-}

-- | Representations of types that are indexed by the type, so that taking one apart tells the checker what it is.
module Type.Reflection
  ( Typeable, typeRep, withTypeable, (:~:) (..), (:~~:) (..)
  , TypeRep, typeOf, pattern App, pattern Con, pattern Con', pattern Fun, typeRepTyCon, rnfTypeRep, eqTypeRep, typeRepKind, splitApps
  , SomeTypeRep (..), someTypeRep, someTypeRepTyCon, rnfSomeTypeRep
  , TyCon, tyConPackage, tyConModule, tyConName, rnfTyCon
  ) where

import Data.Type.Equality
import Data.Typeable (rnfTyCon, tyConPackage)
import qualified Data.Typeable as Unindexed
import Data.Typeable.Internal
import GHC.Dictionary (withMethod)
import GHC.Prim (unsafeCoerce#)

instance TestEquality TypeRep where
  testEquality a b = fmap (\HRefl -> Refl) (eqTypeRep a b)

typeRep :: forall a. Typeable a => TypeRep a
typeRep = TypeRep (typeRep# @a)

typeOf :: Typeable a => a -> TypeRep a
typeOf _ = typeRep

withTypeable :: forall k (a :: k) rep r. TypeRep a -> (Typeable a => r) -> r
withTypeable (TypeRep shape) body = withMethod @(Typeable a) shape body

eqTypeRep :: forall k1 k2 (a :: k1) (b :: k2). TypeRep a -> TypeRep b -> Maybe (a :~~: b)
eqTypeRep (TypeRep a) (TypeRep b) = if a == b then Just (unsafeCoerce# HRefl) else Nothing
{-# NOINLINE eqTypeRep #-} -- Code that relies on the new type must not be moved above the test.

typeRepKind :: TypeRep (a :: k) -> TypeRep k
typeRepKind (TypeRep shape) = TypeRep (kindOfShape shape)

data Parts t = forall f x. t ~ f x => Applied (TypeRep f) (TypeRep x) | Whole

parts :: TypeRep t -> Parts t
parts (TypeRep (Application f x)) = unsafeCoerce# (Applied (TypeRep f) (TypeRep x))
parts _ = Whole
{-# NOINLINE parts #-}

data Ends t = forall a b. t ~ (a -> b) => Ends (TypeRep a) (TypeRep b) | NoFunction

ends :: TypeRep t -> Ends t
ends (TypeRep shape) = maybe NoFunction (\(from, to) -> unsafeCoerce# (Ends (TypeRep from) (TypeRep to))) (asFunction shape)
{-# NOINLINE ends #-}

pattern App :: forall t. () => forall f x. t ~ f x => TypeRep f -> TypeRep x -> TypeRep t
pattern App f x <- (parts -> Applied f x)
  where App (TypeRep f) (TypeRep x) = TypeRep (Application f x)

pattern Fun :: forall t. () => forall a b. t ~ (a -> b) => TypeRep a -> TypeRep b -> TypeRep t
pattern Fun from to <- (ends -> Ends from to)
  where Fun (TypeRep from) (TypeRep to) = TypeRep (function from to)

pattern Con :: TyCon -> TypeRep a
pattern Con constructor <- TypeRep (Constructor constructor)

-- | With the constructor's kind arguments, of which a representation here has none.
pattern Con' :: TyCon -> [SomeTypeRep] -> TypeRep a
pattern Con' constructor kinds <- (withKinds -> (Con constructor, kinds))

withKinds :: TypeRep a -> (TypeRep a, [SomeTypeRep])
withKinds rep = (rep, [])

splitApps :: TypeRep a -> (TyCon, [SomeTypeRep])
splitApps = Unindexed.splitTyConApp . SomeTypeRep

typeRepTyCon :: TypeRep a -> TyCon
typeRepTyCon = fst . splitApps

rnfTypeRep :: TypeRep a -> ()
rnfTypeRep = rnfSomeTypeRep . SomeTypeRep

someTypeRep :: forall proxy a. Typeable a => proxy a -> SomeTypeRep
someTypeRep = Unindexed.typeRep

someTypeRepTyCon :: SomeTypeRep -> TyCon
someTypeRepTyCon = Unindexed.typeRepTyCon

rnfSomeTypeRep :: SomeTypeRep -> ()
rnfSomeTypeRep = Unindexed.rnfTypeRep
