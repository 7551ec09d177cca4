{-# LANGUAGE PolyKinds #-}

-- | Building and hashing representations of types.
module Type.Reflection.Unsafe (TypeRep, TyCon, mkTrApp, typeRepFingerprint, someTypeRepFingerprint, tyConFingerprint) where

import Data.Typeable (tyConFingerprint)
import qualified Data.Typeable as Unindexed
import GHC.Fingerprint (Fingerprint)
import Type.Reflection

mkTrApp :: TypeRep f -> TypeRep x -> TypeRep (f x)
mkTrApp = App

typeRepFingerprint :: TypeRep a -> Fingerprint
typeRepFingerprint = someTypeRepFingerprint . SomeTypeRep

someTypeRepFingerprint :: SomeTypeRep -> Fingerprint
someTypeRepFingerprint = Unindexed.typeRepFingerprint
