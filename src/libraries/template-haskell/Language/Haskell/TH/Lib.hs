-- | The constructors of syntax, in a monad that can make fresh names.
module Language.Haskell.TH.Lib (module Language.Haskell.TH.Lib, module Exports) where

import Language.Haskell.TH.Lib.Declarations as Exports
import Language.Haskell.TH.Lib.Terms as Exports
import Language.Haskell.TH.Lib.Types as Exports
import Language.Haskell.TH.Syntax

type ExpQ = Q Exp
type PatQ = Q Pat
type TypeQ = Q Type
type DecQ = Q Dec
type DecsQ = Q [Dec]
type CxtQ = Q Cxt
type MatchQ = Q Match
type ClauseQ = Q Clause
type BodyQ = Q Body
type StmtQ = Q Stmt
type TExpQ a = Q (TExp a)
type CodeQ = Code Q
type BangQ = Q Bang
type BangTypeQ = Q BangType
type ConQ = Q Con
type DerivClauseQ = Q DerivClause
type DerivStrategyQ = Q DerivStrategy
type FamilyResultSigQ = Q FamilyResultSig
type FieldExpQ = Q FieldExp
type FieldPatQ = Q FieldPat
type GuardQ = Q Guard
type InfoQ = Q Info
type KindQ = Q Kind
type PatSynArgsQ = Q PatSynArgs
type PatSynDirQ = Q PatSynDir
type PredQ = Q Pred
type RangeQ = Q Range
type RuleBndrQ = Q RuleBndr
type SourceStrictnessQ = Q SourceStrictness
type SourceUnpackednessQ = Q SourceUnpackedness
type StrictTypeQ = Q StrictType
type TyLitQ = Q TyLit
type TySynEqnQ = Q TySynEqn
type VarBangTypeQ = Q VarBangType
type VarStrictTypeQ = Q VarStrictType
type TyVarBndrUnit = TyVarBndr ()
type TyVarBndrSpec = TyVarBndr Specificity

thisModule :: Q Module
thisModule = (\here -> Module (PkgName (loc_package here)) (ModName (loc_module here))) <$> location
