-- | The everyday part of Template Haskell's library. See "Language.Haskell.TH.Syntax".
module Language.Haskell.TH
  ( Q, runQ, Quote (..), runIO, recover, report, reportError, reportWarning, location, isExtEnabled, extsEnabled
  , reify, reifyFixity, reifyType, reifyRoles, reifyAnnotations, reifyConStrictness, reifyModule, reifyInstances
  , isInstance, lookupTypeName, lookupValueName, Name, NameSpace, ModName, mkName, tupleDataName, tupleTypeName
  , unboxedTupleDataName, unboxedTupleTypeName, unboxedSumDataName, unboxedSumTypeName
  , TExp, unType, Code (..), unsafeCodeCoerce, unTypeCode, liftCode, bindCode, bindCode_, hoistCode, joinCode
  , Ppr (..), pprint, pprExp, pprLit, pprPat, pprParendType, Extension (..), module Exports
  ) where

import Language.Haskell.TH.Lib as Exports
import Language.Haskell.TH.Ppr
import Language.Haskell.TH.Syntax
import Language.Haskell.TH.Tree as Exports hiding
  ( Bytes (..), CharPos, ForeignSrcLang (..), ModName (..), Module (..), Name (..), NameFlavour (..), NameSpace (..)
  , OccName (..), PkgName (..), StrictType, Uniq, VarStrictType
  )
