-- | Haskell's syntax as data.
module Language.Haskell.TH.Tree where

import Data.Word (Word8)

-- * Names

data Name = Name OccName NameFlavour
  deriving (Eq, Ord)

newtype OccName = OccName String
  deriving (Eq, Ord, Show)

newtype ModName = ModName String
  deriving (Eq, Ord, Show)

newtype PkgName = PkgName String
  deriving (Eq, Ord, Show)

data NameFlavour = NameS | NameQ ModName | NameU !Uniq | NameL !Uniq | NameG NameSpace PkgName ModName
  deriving (Eq, Ord, Show)

data NameSpace = VarName | DataName | TcClsName
  deriving (Eq, Ord, Show)

type Uniq = Integer

instance Show Name where
  show name@(Name _ flavour) = maybe "" (++ ".") (nameModule name) ++ nameBase name ++ case flavour of
    NameU number -> '_' : show number
    NameL number -> '_' : show number
    _ -> ""

nameBase :: Name -> String
nameBase (Name (OccName text) _) = text

nameModule :: Name -> Maybe String
nameModule (Name _ (NameQ (ModName home))) = Just home
nameModule (Name _ (NameG _ _ (ModName home))) = Just home
nameModule _ = Nothing

-- * Expressions and patterns

data Lit
  = CharL Char | StringL String | IntegerL Integer | RationalL Rational | IntPrimL Integer | WordPrimL Integer
  | FloatPrimL Rational | DoublePrimL Rational | StringPrimL [Word8] | CharPrimL Char
  deriving (Eq, Ord, Show)

data Exp
  = VarE Name | ConE Name | LitE Lit | AppE Exp Exp | AppTypeE Exp Type | InfixE (Maybe Exp) Exp (Maybe Exp)
  | UInfixE Exp Exp Exp | ParensE Exp | LamE [Pat] Exp | LamCaseE [Match] | TupE [Maybe Exp] | UnboxedTupE [Maybe Exp]
  | UnboxedSumE Exp Int Int | CondE Exp Exp Exp | MultiIfE [(Guard, Exp)] | LetE [Dec] Exp | CaseE Exp [Match]
  | DoE (Maybe ModName) [Stmt] | MDoE (Maybe ModName) [Stmt] | CompE [Stmt] | ArithSeqE Range | ListE [Exp] | SigE Exp Type
  | RecConE Name [FieldExp] | RecUpdE Exp [FieldExp] | StaticE Exp | UnboundVarE Name | LabelE String | ImplicitParamVarE String
  deriving (Eq, Ord, Show)

data Pat
  = LitP Lit | VarP Name | TupP [Pat] | UnboxedTupP [Pat] | UnboxedSumP Pat Int Int | ConP Name [Pat] | InfixP Pat Name Pat
  | UInfixP Pat Name Pat | ParensP Pat | TildeP Pat | BangP Pat | AsP Name Pat | WildP | RecP Name [FieldPat] | ListP [Pat]
  | SigP Pat Type | ViewP Exp Pat
  deriving (Eq, Ord, Show)

type FieldExp = (Name, Exp)
type FieldPat = (Name, Pat)

data Match = Match Pat Body [Dec]
  deriving (Eq, Ord, Show)

data Clause = Clause [Pat] Body [Dec]
  deriving (Eq, Ord, Show)

data Body = GuardedB [(Guard, Exp)] | NormalB Exp
  deriving (Eq, Ord, Show)

data Guard = NormalG Exp | PatG [Stmt]
  deriving (Eq, Ord, Show)

data Stmt = BindS Pat Exp | LetS [Dec] | NoBindS Exp | ParS [[Stmt]] | RecS [Stmt]
  deriving (Eq, Ord, Show)

data Range = FromR Exp | FromThenR Exp Exp | FromToR Exp Exp | FromThenToR Exp Exp Exp
  deriving (Eq, Ord, Show)

-- * Types

data Type
  = ForallT [TyVarBndr Specificity] Cxt Type | ForallVisT [TyVarBndr ()] Type | AppT Type Type | AppKindT Type Kind
  | SigT Type Kind | VarT Name | ConT Name | PromotedT Name | InfixT Type Name Type | UInfixT Type Name Type | ParensT Type
  | TupleT Int | UnboxedTupleT Int | UnboxedSumT Int | ArrowT | MulArrowT | EqualityT | ListT | PromotedTupleT Int
  | PromotedNilT | PromotedConsT | StarT | ConstraintT | LitT TyLit | WildCardT | ImplicitParamT String Type
  deriving (Eq, Ord, Show)

type Kind = Type
type Pred = Type
type Cxt = [Pred]

data TyVarBndr flag = PlainTV Name flag | KindedTV Name flag Kind
  deriving (Eq, Ord, Show, Functor)

data Specificity = SpecifiedSpec | InferredSpec
  deriving (Eq, Ord, Show)

data TyLit = NumTyLit Integer | StrTyLit String
  deriving (Eq, Ord, Show)

data Role = NominalR | RepresentationalR | PhantomR | InferR
  deriving (Eq, Ord, Show)

-- * Declarations

data Dec
  = FunD Name [Clause] | ValD Pat Body [Dec] | DataD Cxt Name [TyVarBndr ()] (Maybe Kind) [Con] [DerivClause]
  | NewtypeD Cxt Name [TyVarBndr ()] (Maybe Kind) Con [DerivClause] | TySynD Name [TyVarBndr ()] Type
  | ClassD Cxt Name [TyVarBndr ()] [FunDep] [Dec] | InstanceD (Maybe Overlap) Cxt Type [Dec] | SigD Name Type | KiSigD Name Kind
  | InfixD Fixity Name | PragmaD Pragma | DataFamilyD Name [TyVarBndr ()] (Maybe Kind)
  | DataInstD Cxt (Maybe [TyVarBndr ()]) Type (Maybe Kind) [Con] [DerivClause]
  | NewtypeInstD Cxt (Maybe [TyVarBndr ()]) Type (Maybe Kind) Con [DerivClause] | TySynInstD TySynEqn
  | RoleAnnotD Name [Role] | StandaloneDerivD (Maybe DerivStrategy) Cxt Type | DefaultSigD Name Type
  deriving (Eq, Ord, Show)

data Con
  = NormalC Name [BangType] | RecC Name [VarBangType] | InfixC BangType Name BangType | ForallC [TyVarBndr Specificity] Cxt Con
  | GadtC [Name] [BangType] Type | RecGadtC [Name] [VarBangType] Type
  deriving (Eq, Ord, Show)

type BangType = (Bang, Type)
type VarBangType = (Name, Bang, Type)

data Bang = Bang SourceUnpackedness SourceStrictness
  deriving (Eq, Ord, Show)

data SourceUnpackedness = NoSourceUnpackedness | SourceNoUnpack | SourceUnpack
  deriving (Eq, Ord, Show)

data SourceStrictness = NoSourceStrictness | SourceLazy | SourceStrict
  deriving (Eq, Ord, Show)

data DerivClause = DerivClause (Maybe DerivStrategy) [Pred]
  deriving (Eq, Ord, Show)

data DerivStrategy = StockStrategy | AnyclassStrategy | NewtypeStrategy | ViaStrategy Type
  deriving (Eq, Ord, Show)

data FunDep = FunDep [Name] [Name]
  deriving (Eq, Ord, Show)

data Overlap = Overlappable | Overlapping | Overlaps | Incoherent
  deriving (Eq, Ord, Show)

data TySynEqn = TySynEqn (Maybe [TyVarBndr ()]) Type Type
  deriving (Eq, Ord, Show)

data Fixity = Fixity Int FixityDirection
  deriving (Eq, Ord, Show)

data FixityDirection = InfixL | InfixR | InfixN
  deriving (Eq, Ord, Show)

data Pragma = InlineP Name Inline RuleMatch Phases | LineP Int String | CompleteP [Name] (Maybe Name)
  deriving (Eq, Ord, Show)

data Inline = NoInline | Inline | Inlinable
  deriving (Eq, Ord, Show)

data RuleMatch = ConLike | FunLike
  deriving (Eq, Ord, Show)

data Phases = AllPhases | FromPhase Int | BeforePhase Int
  deriving (Eq, Ord, Show)

-- * What a compiler knows

data Info
  = ClassI Dec [Dec] | ClassOpI Name Type Name | TyConI Dec | FamilyI Dec [Dec] | PrimTyConI Name Int Bool
  | DataConI Name Type Name | PatSynI Name Type | VarI Name Type (Maybe Dec) | TyVarI Name Type
  deriving (Eq, Ord, Show)

data Loc = Loc { loc_filename, loc_package, loc_module :: String, loc_start, loc_end :: (Int, Int) }
  deriving (Eq, Ord, Show)
