-- | Haskell's syntax as data.
module Language.Haskell.TH.Tree where

import Data.Data (Data)
import Data.Function (on)
import Foreign (ForeignPtr, Word8, peekArray, plusPtr, withForeignPtr)
import GHC.Generics (Generic)
import System.IO.Unsafe (unsafePerformIO)

-- * Names

data Name = Name OccName NameFlavour
  deriving (Eq, Ord, Data, Generic)

newtype OccName = OccName String
  deriving (Eq, Ord, Show, Data, Generic)

newtype ModName = ModName String
  deriving (Eq, Ord, Show, Data, Generic)

newtype PkgName = PkgName String
  deriving (Eq, Ord, Show, Data, Generic)

data NameFlavour = NameS | NameQ ModName | NameU !Uniq | NameL !Uniq | NameG NameSpace PkgName ModName
  deriving (Eq, Ord, Show, Data, Generic)

data NameSpace = VarName | DataName | TcClsName
  deriving (Eq, Ord, Show, Data, Generic)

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

namePackage :: Name -> Maybe String
namePackage (Name _ (NameG _ (PkgName package) _)) = Just package
namePackage _ = Nothing

nameSpace :: Name -> Maybe NameSpace
nameSpace (Name _ (NameG space _ _)) = Just space
nameSpace _ = Nothing

-- * Expressions and patterns

data Lit
  = CharL Char | StringL String | IntegerL Integer | RationalL Rational | IntPrimL Integer | WordPrimL Integer
  | FloatPrimL Rational | DoublePrimL Rational | StringPrimL [Word8] | BytesPrimL Bytes | CharPrimL Char
  deriving (Eq, Ord, Show, Data, Generic)

data Bytes = Bytes { bytesPtr :: ForeignPtr Word8, bytesOffset, bytesSize :: Word }
  deriving (Data, Generic)

instance Eq Bytes where
  a == b = compare a b == EQ

instance Ord Bytes where
  compare = compare `on` show

instance Show Bytes where
  show (Bytes block offset size) = map (toEnum . fromEnum) $ unsafePerformIO $ withForeignPtr block $ \start ->
    peekArray (fromIntegral size) (start `plusPtr` fromIntegral offset) :: IO [Word8]

data Exp
  = VarE Name | ConE Name | LitE Lit | AppE Exp Exp | AppTypeE Exp Type | InfixE (Maybe Exp) Exp (Maybe Exp)
  | UInfixE Exp Exp Exp | ParensE Exp | LamE [Pat] Exp | LamCaseE [Match] | TupE [Maybe Exp] | UnboxedTupE [Maybe Exp]
  | UnboxedSumE Exp Int Int | CondE Exp Exp Exp | MultiIfE [(Guard, Exp)] | LetE [Dec] Exp | CaseE Exp [Match]
  | DoE (Maybe ModName) [Stmt] | MDoE (Maybe ModName) [Stmt] | CompE [Stmt] | ArithSeqE Range | ListE [Exp] | SigE Exp Type
  | RecConE Name [FieldExp] | RecUpdE Exp [FieldExp] | StaticE Exp | UnboundVarE Name | LabelE String | ImplicitParamVarE String
  deriving (Eq, Ord, Show, Data, Generic)

data Pat
  = LitP Lit | VarP Name | TupP [Pat] | UnboxedTupP [Pat] | UnboxedSumP Pat Int Int | ConP Name [Pat] | InfixP Pat Name Pat
  | UInfixP Pat Name Pat | ParensP Pat | TildeP Pat | BangP Pat | AsP Name Pat | WildP | RecP Name [FieldPat] | ListP [Pat]
  | SigP Pat Type | ViewP Exp Pat
  deriving (Eq, Ord, Show, Data, Generic)

type SumAlt = Int
type SumArity = Int
type FieldExp = (Name, Exp)
type FieldPat = (Name, Pat)

data Match = Match Pat Body [Dec]
  deriving (Eq, Ord, Show, Data, Generic)

data Clause = Clause [Pat] Body [Dec]
  deriving (Eq, Ord, Show, Data, Generic)

data Body = GuardedB [(Guard, Exp)] | NormalB Exp
  deriving (Eq, Ord, Show, Data, Generic)

data Guard = NormalG Exp | PatG [Stmt]
  deriving (Eq, Ord, Show, Data, Generic)

data Stmt = BindS Pat Exp | LetS [Dec] | NoBindS Exp | ParS [[Stmt]] | RecS [Stmt]
  deriving (Eq, Ord, Show, Data, Generic)

data Range = FromR Exp | FromThenR Exp Exp | FromToR Exp Exp | FromThenToR Exp Exp Exp
  deriving (Eq, Ord, Show, Data, Generic)

-- * Types

data Type
  = ForallT [TyVarBndr Specificity] Cxt Type | ForallVisT [TyVarBndr ()] Type | AppT Type Type | AppKindT Type Kind
  | SigT Type Kind | VarT Name | ConT Name | PromotedT Name | InfixT Type Name Type | UInfixT Type Name Type | ParensT Type
  | TupleT Int | UnboxedTupleT Int | UnboxedSumT Int | ArrowT | MulArrowT | EqualityT | ListT | PromotedTupleT Int
  | PromotedNilT | PromotedConsT | StarT | ConstraintT | LitT TyLit | WildCardT | ImplicitParamT String Type
  deriving (Eq, Ord, Show, Data, Generic)

type Kind = Type
type Pred = Type
type Cxt = [Pred]

data TyVarBndr flag = PlainTV Name flag | KindedTV Name flag Kind
  deriving (Eq, Ord, Show, Functor, Data, Generic)

data Specificity = SpecifiedSpec | InferredSpec
  deriving (Eq, Ord, Show, Data, Generic)

data TyLit = NumTyLit Integer | StrTyLit String
  deriving (Eq, Ord, Show, Data, Generic)

data Role = NominalR | RepresentationalR | PhantomR | InferR
  deriving (Eq, Ord, Show, Data, Generic)

-- * Declarations

data Dec
  = FunD Name [Clause] | ValD Pat Body [Dec] | DataD Cxt Name [TyVarBndr ()] (Maybe Kind) [Con] [DerivClause]
  | NewtypeD Cxt Name [TyVarBndr ()] (Maybe Kind) Con [DerivClause] | TySynD Name [TyVarBndr ()] Type
  | ClassD Cxt Name [TyVarBndr ()] [FunDep] [Dec] | InstanceD (Maybe Overlap) Cxt Type [Dec] | SigD Name Type | KiSigD Name Kind
  | InfixD Fixity Name | PragmaD Pragma | DataFamilyD Name [TyVarBndr ()] (Maybe Kind)
  | DataInstD Cxt (Maybe [TyVarBndr ()]) Type (Maybe Kind) [Con] [DerivClause]
  | NewtypeInstD Cxt (Maybe [TyVarBndr ()]) Type (Maybe Kind) Con [DerivClause] | TySynInstD TySynEqn
  | RoleAnnotD Name [Role] | StandaloneDerivD (Maybe DerivStrategy) Cxt Type | DefaultSigD Name Type
  | ForeignD Foreign | OpenTypeFamilyD TypeFamilyHead | ClosedTypeFamilyD TypeFamilyHead [TySynEqn]
  | PatSynD Name PatSynArgs PatSynDir Pat | PatSynSigD Name PatSynType | ImplicitParamBindD String Exp
  deriving (Eq, Ord, Show, Data, Generic)

data Con
  = NormalC Name [BangType] | RecC Name [VarBangType] | InfixC BangType Name BangType | ForallC [TyVarBndr Specificity] Cxt Con
  | GadtC [Name] [BangType] Type | RecGadtC [Name] [VarBangType] Type
  deriving (Eq, Ord, Show, Data, Generic)

type BangType = (Bang, Type)
type VarBangType = (Name, Bang, Type)
type Strict = Bang
type StrictType = BangType
type VarStrictType = VarBangType
type PatSynType = Type

data Bang = Bang SourceUnpackedness SourceStrictness
  deriving (Eq, Ord, Show, Data, Generic)

data SourceUnpackedness = NoSourceUnpackedness | SourceNoUnpack | SourceUnpack
  deriving (Eq, Ord, Show, Data, Generic)

data SourceStrictness = NoSourceStrictness | SourceLazy | SourceStrict
  deriving (Eq, Ord, Show, Data, Generic)

data DecidedStrictness = DecidedLazy | DecidedStrict | DecidedUnpack
  deriving (Eq, Ord, Show, Data, Generic)

data DerivClause = DerivClause (Maybe DerivStrategy) [Pred]
  deriving (Eq, Ord, Show, Data, Generic)

data DerivStrategy = StockStrategy | AnyclassStrategy | NewtypeStrategy | ViaStrategy Type
  deriving (Eq, Ord, Show, Data, Generic)

data FunDep = FunDep [Name] [Name]
  deriving (Eq, Ord, Show, Data, Generic)

data Overlap = Overlappable | Overlapping | Overlaps | Incoherent
  deriving (Eq, Ord, Show, Data, Generic)

data TySynEqn = TySynEqn (Maybe [TyVarBndr ()]) Type Type
  deriving (Eq, Ord, Show, Data, Generic)

data TypeFamilyHead = TypeFamilyHead Name [TyVarBndr ()] FamilyResultSig (Maybe InjectivityAnn)
  deriving (Eq, Ord, Show, Data, Generic)

data FamilyResultSig = NoSig | KindSig Kind | TyVarSig (TyVarBndr ())
  deriving (Eq, Ord, Show, Data, Generic)

data InjectivityAnn = InjectivityAnn Name [Name]
  deriving (Eq, Ord, Show, Data, Generic)

data PatSynDir = Unidir | ImplBidir | ExplBidir [Clause]
  deriving (Eq, Ord, Show, Data, Generic)

data PatSynArgs = PrefixPatSyn [Name] | InfixPatSyn Name Name | RecordPatSyn [Name]
  deriving (Eq, Ord, Show, Data, Generic)

data Foreign = ImportF Callconv Safety String Name Type | ExportF Callconv String Name Type
  deriving (Eq, Ord, Show, Data, Generic)

data Callconv = CCall | StdCall | CApi | Prim | JavaScript
  deriving (Eq, Ord, Show, Data, Generic)

data Safety = Unsafe | Safe | Interruptible
  deriving (Eq, Ord, Show, Data, Generic)

data Fixity = Fixity Int FixityDirection
  deriving (Eq, Ord, Show, Data, Generic)

maxPrecedence :: Int
maxPrecedence = 9

defaultFixity :: Fixity
defaultFixity = Fixity maxPrecedence InfixL

data FixityDirection = InfixL | InfixR | InfixN
  deriving (Eq, Ord, Show, Data, Generic)

data Pragma
  = InlineP Name Inline RuleMatch Phases | SpecialiseP Name Type (Maybe Inline) Phases | SpecialiseInstP Type
  | RuleP String (Maybe [TyVarBndr ()]) [RuleBndr] Exp Exp Phases | AnnP AnnTarget Exp
  | LineP Int String | CompleteP [Name] (Maybe Name)
  deriving (Eq, Ord, Show, Data, Generic)

data RuleBndr = RuleVar Name | TypedRuleVar Name Type
  deriving (Eq, Ord, Show, Data, Generic)

data AnnTarget = ModuleAnnotation | TypeAnnotation Name | ValueAnnotation Name
  deriving (Eq, Ord, Show, Data, Generic)

data Inline = NoInline | Inline | Inlinable
  deriving (Eq, Ord, Show, Data, Generic)

data RuleMatch = ConLike | FunLike
  deriving (Eq, Ord, Show, Data, Generic)

data Phases = AllPhases | FromPhase Int | BeforePhase Int
  deriving (Eq, Ord, Show, Data, Generic)

-- * What a compiler knows

data Info
  = ClassI Dec [Dec] | ClassOpI Name Type Name | TyConI Dec | FamilyI Dec [Dec] | PrimTyConI Name Int Bool
  | DataConI Name Type Name | PatSynI Name Type | VarI Name Type (Maybe Dec) | TyVarI Name Type
  deriving (Eq, Ord, Show, Data, Generic)

type ParentName = Name
type InstanceDec = Dec
type Arity = Int
type Unlifted = Bool
type CharPos = (Int, Int)

data Module = Module PkgName ModName
  deriving (Eq, Ord, Show, Data, Generic)

data ModuleInfo = ModuleInfo [Module]
  deriving (Eq, Ord, Show, Data, Generic)

data AnnLookup = AnnLookupModule Module | AnnLookupName Name
  deriving (Eq, Ord, Show, Data, Generic)

data ForeignSrcLang = LangC | LangCxx | LangObjc | LangObjcxx | LangAsm | RawObject
  deriving (Eq, Ord, Show, Data, Generic)

data Loc = Loc { loc_filename, loc_package, loc_module :: String, loc_start, loc_end :: (Int, Int) }
  deriving (Eq, Ord, Show, Data, Generic)
