{-# LANGUAGE PolyKinds #-}

-- | Building and hashing representations of types.
module Type.Reflection.Unsafe
  ( TypeRep, TyCon, mkTrApp, typeRepFingerprint, someTypeRepFingerprint, tyConFingerprint
  , KindRep (..), TypeLitSort (..), tyConKindArgs, tyConKindRep, mkTyCon, mkTrCon
  ) where

import Data.List (elemIndex, nub)
import Data.Maybe (fromMaybe)
import Data.Typeable (tyConFingerprint)
import qualified Data.Typeable as Unindexed
import Data.Typeable.Internal (Shape (..), TyCon (..), TypeRep (..), asFunction, function)
import GHC.Fingerprint (Fingerprint)
import GHC.Types (RuntimeRep (..), Type)
import Type.Reflection

mkTrApp :: TypeRep f -> TypeRep x -> TypeRep (f x)
mkTrApp = App

typeRepFingerprint :: TypeRep a -> Fingerprint
typeRepFingerprint = someTypeRepFingerprint . SomeTypeRep

someTypeRepFingerprint :: SomeTypeRep -> Fingerprint
someTypeRepFingerprint = Unindexed.typeRepFingerprint

data KindRep
  = KindRepTyConApp TyCon [KindRep] | KindRepVar Int | KindRepApp KindRep KindRep | KindRepFun KindRep KindRep
  | KindRepTYPE RuntimeRep | KindRepTypeLit TypeLitSort String

data TypeLitSort = TypeLitSymbol | TypeLitNat

kindVariables :: Shape -> [String]
kindVariables (Variable name) = [name]
kindVariables (Application f x) = nub (kindVariables f ++ kindVariables x)
kindVariables (Constructor _) = []

typeKind :: Shape
typeKind = case typeRep @Type of TypeRep shape -> shape

tyConKindArgs :: TyCon -> Int
tyConKindArgs = length . kindVariables . tyConKind

tyConKindRep :: TyCon -> KindRep
tyConKindRep constructor = go (tyConKind constructor)
  where
    go shape = case shape of
      _ | shape == typeKind -> KindRepTYPE LiftedRep
        | Just (from, to) <- asFunction shape -> KindRepFun (go from) (go to)
      Constructor named -> KindRepTyConApp named []
      Application f x -> KindRepApp (go f) (go x)
      Variable name -> KindRepVar (fromMaybe 0 (elemIndex name (kindVariables (tyConKind constructor))))

-- | Given the package, the module, the name, the number of kind variables and the kind.
mkTyCon :: String -> String -> String -> Int -> KindRep -> TyCon
mkTyCon _ home name _ = TyCon name home . go
  where
    go kind = case kind of
      KindRepTyConApp named arguments -> foldl Application (Constructor named) (map go arguments)
      KindRepVar index -> Variable ('k' : show index)
      KindRepApp f x -> Application (go f) (go x)
      KindRepFun from to -> function (go from) (go to)
      KindRepTYPE _ -> typeKind
      KindRepTypeLit _ text -> Constructor (TyCon text "GHC.TypeLits" typeKind)

-- | A representation does not hold the arguments of a kind, so they are not used.
mkTrCon :: TyCon -> [SomeTypeRep] -> TypeRep a
mkTrCon constructor _ = TypeRep (Constructor constructor)
