-- | Making and showing names.
module Language.Haskell.TH.Names where

import Data.Char (isAlpha, isAlphaNum, isUpper)
import Language.Haskell.TH.Tree

mkName :: String -> Name
mkName = go ""
  where
    go home text = case span (\c -> isAlphaNum c || c `elem` "_'") text of
      (part@(first : _), '.' : rest@(_ : _)) | isUpper first -> go (if null home then part else home ++ '.' : part) rest
      _ -> Name (OccName text) (if null home then NameS else NameQ (ModName home))

mkNameG :: NameSpace -> String -> String -> String -> Name
mkNameG space package home text = Name (OccName text) (NameG space (PkgName package) (ModName home))

mkNameG_v, mkNameG_d, mkNameG_tc :: String -> String -> String -> Name
mkNameG_v = mkNameG VarName
mkNameG_d = mkNameG DataName
mkNameG_tc = mkNameG TcClsName

showName :: Name -> String
showName = show

tupleDataName, tupleTypeName, unboxedTupleDataName, unboxedTupleTypeName :: Int -> Name
tupleDataName size = mkNameG_d "ghc-prim" "GHC.Tuple" ("(" ++ replicate (size - 1) ',' ++ ")")
tupleTypeName size = mkNameG_tc "ghc-prim" "GHC.Tuple" (nameBase (tupleDataName size))
unboxedTupleDataName size = mkNameG_d "ghc-prim" "GHC.Tuple" ("(#" ++ replicate (size - 1) ',' ++ "#)")
unboxedTupleTypeName size = mkNameG_tc "ghc-prim" "GHC.Tuple" (nameBase (unboxedTupleDataName size))

unboxedSumDataName :: SumAlt -> SumArity -> Name
unboxedSumDataName which size =
  mkNameG_d "ghc-prim" "GHC.Prim" ("(#" ++ replicate (which - 1) '|' ++ "_" ++ replicate (size - which) '|' ++ "#)")

unboxedSumTypeName :: SumArity -> Name
unboxedSumTypeName size = mkNameG_tc "ghc-prim" "GHC.Prim" ("(#" ++ replicate (size - 1) '|' ++ "#)")

mkNameS :: String -> Name
mkNameS text = Name (OccName text) NameS

mkNameU, mkNameL :: String -> Uniq -> Name
mkNameU text = Name (OccName text) . NameU
mkNameL text = Name (OccName text) . NameL

mkOccName :: String -> OccName
mkOccName = OccName

occString :: OccName -> String
occString (OccName text) = text

mkModName :: String -> ModName
mkModName = ModName

modString :: ModName -> String
modString (ModName text) = text

mkPkgName :: String -> PkgName
mkPkgName = PkgName

pkgString :: PkgName -> String
pkgString (PkgName text) = text

-- | Where a name stands.
data NameIs = Alone | Applied | Infix

showName' :: NameIs -> Name -> String
showName' place name = case place of
  Applied | isOperator -> "(" ++ show name ++ ")"
  Infix | not isOperator -> "`" ++ show name ++ "`"
  _ -> show name
  where isOperator = not (all (\c -> isAlpha c || c `elem` "_[(") (take 1 (nameBase name)))
