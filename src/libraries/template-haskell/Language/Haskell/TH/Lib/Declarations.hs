-- | Declarations, in a monad.
module Language.Haskell.TH.Lib.Declarations where

import Control.Monad (liftM2, liftM3)
import Language.Haskell.TH.Syntax

valD :: Quote m => m Pat -> m Body -> [m Dec] -> m Dec
valD bound body = liftM3 ValD bound body . sequence

funD :: Quote m => Name -> [m Clause] -> m Dec
funD name = fmap (FunD name) . sequence

sigD :: Quote m => Name -> m Type -> m Dec
sigD = fmap . SigD

instanceD :: Quote m => m Cxt -> m Type -> [m Dec] -> m Dec
instanceD = instanceWithOverlapD Nothing

instanceWithOverlapD :: Quote m => Maybe Overlap -> m Cxt -> m Type -> [m Dec] -> m Dec
instanceWithOverlapD overlap context predicate = liftM3 (InstanceD overlap) context predicate . sequence

classD :: Quote m => m Cxt -> Name -> [TyVarBndr ()] -> [FunDep] -> [m Dec] -> m Dec
classD context name binders dependencies = liftM2 (\c -> ClassD c name binders dependencies) context . sequence

funDep :: [Name] -> [Name] -> FunDep
funDep = FunDep

kiSigD, defaultSigD, patSynSigD :: Quote m => Name -> m Type -> m Dec
kiSigD = fmap . KiSigD
defaultSigD = fmap . DefaultSigD
patSynSigD = fmap . PatSynSigD

infixLD, infixRD, infixND :: Quote m => Int -> Name -> m Dec
infixLD precedence = return . InfixD (Fixity precedence InfixL)
infixRD precedence = return . InfixD (Fixity precedence InfixR)
infixND precedence = return . InfixD (Fixity precedence InfixN)

implicitParamBindD :: Quote m => String -> m Exp -> m Dec
implicitParamBindD = fmap . ImplicitParamBindD

-- * Data types

tySynD :: Quote m => Name -> [TyVarBndr ()] -> m Type -> m Dec
tySynD name = fmap . TySynD name

dataD :: Quote m => m Cxt -> Name -> [TyVarBndr ()] -> Maybe Kind -> [m Con] -> [m DerivClause] -> m Dec
dataD context name binders kind constructors =
  liftM3 (\c -> DataD c name binders kind) context (sequence constructors) . sequence

newtypeD :: Quote m => m Cxt -> Name -> [TyVarBndr ()] -> Maybe Kind -> m Con -> [m DerivClause] -> m Dec
newtypeD context name binders kind constructor = liftM3 (\c -> NewtypeD c name binders kind) context constructor . sequence

roleAnnotD :: Quote m => Name -> [Role] -> m Dec
roleAnnotD name = return . RoleAnnotD name

normalC :: Quote m => Name -> [m BangType] -> m Con
normalC name = fmap (NormalC name) . sequence

recC :: Quote m => Name -> [m VarBangType] -> m Con
recC name = fmap (RecC name) . sequence

infixC :: Quote m => m BangType -> Name -> m BangType -> m Con
infixC left name = liftM2 (`InfixC` name) left

forallC :: Quote m => [TyVarBndr Specificity] -> m Cxt -> m Con -> m Con
forallC = liftM2 . ForallC

gadtC :: Quote m => [Name] -> [m BangType] -> m Type -> m Con
gadtC names = liftM2 (GadtC names) . sequence

recGadtC :: Quote m => [Name] -> [m VarBangType] -> m Type -> m Con
recGadtC names = liftM2 (RecGadtC names) . sequence

bang :: Quote m => m SourceUnpackedness -> m SourceStrictness -> m Bang
bang = liftM2 Bang

bangType, strictType :: Quote m => m Bang -> m Type -> m BangType
bangType = liftM2 (,)
strictType = bangType

varBangType, varStrictType :: Quote m => Name -> m BangType -> m VarBangType
varBangType name = fmap (uncurry (name,,))
varStrictType = varBangType

noSourceUnpackedness, sourceNoUnpack, sourceUnpack :: Quote m => m SourceUnpackedness
noSourceUnpackedness = return NoSourceUnpackedness
sourceNoUnpack = return SourceNoUnpack
sourceUnpack = return SourceUnpack

noSourceStrictness, sourceLazy, sourceStrict :: Quote m => m SourceStrictness
noSourceStrictness = return NoSourceStrictness
sourceLazy = return SourceLazy
sourceStrict = return SourceStrict

isStrict, notStrict, unpacked :: Quote m => m Bang
isStrict = bang noSourceUnpackedness sourceStrict
notStrict = bang noSourceUnpackedness noSourceStrictness
unpacked = bang sourceUnpack sourceStrict

-- * Deriving

derivClause :: Quote m => Maybe DerivStrategy -> [m Pred] -> m DerivClause
derivClause strategy = fmap (DerivClause strategy) . sequence

stockStrategy, anyclassStrategy, newtypeStrategy :: Quote m => m DerivStrategy
stockStrategy = return StockStrategy
anyclassStrategy = return AnyclassStrategy
newtypeStrategy = return NewtypeStrategy

viaStrategy :: Quote m => m Type -> m DerivStrategy
viaStrategy = fmap ViaStrategy

standaloneDerivD :: Quote m => m Cxt -> m Type -> m Dec
standaloneDerivD = standaloneDerivWithStrategyD Nothing

standaloneDerivWithStrategyD :: Quote m => Maybe DerivStrategy -> m Cxt -> m Type -> m Dec
standaloneDerivWithStrategyD = liftM2 . StandaloneDerivD

-- * Families

dataFamilyD :: Quote m => Name -> [TyVarBndr ()] -> Maybe Kind -> m Dec
dataFamilyD name binders = return . DataFamilyD name binders

dataInstD :: Quote m => m Cxt -> Name -> [m Type] -> Maybe Kind -> [m Con] -> [m DerivClause] -> m Dec
dataInstD context name arguments kind constructors clauses = DataInstD <$> context <*> pure Nothing
  <*> (foldl AppT (ConT name) <$> sequence arguments) <*> pure kind <*> sequence constructors <*> sequence clauses

newtypeInstD :: Quote m => m Cxt -> Name -> [m Type] -> Maybe Kind -> m Con -> [m DerivClause] -> m Dec
newtypeInstD context name arguments kind constructor clauses = NewtypeInstD <$> context <*> pure Nothing
  <*> (foldl AppT (ConT name) <$> sequence arguments) <*> pure kind <*> constructor <*> sequence clauses

openTypeFamilyD :: Quote m => Name -> [TyVarBndr ()] -> FamilyResultSig -> Maybe InjectivityAnn -> m Dec
openTypeFamilyD name binders result = return . OpenTypeFamilyD . TypeFamilyHead name binders result

closedTypeFamilyD :: Quote m => Name -> [TyVarBndr ()] -> FamilyResultSig -> Maybe InjectivityAnn -> [m TySynEqn] -> m Dec
closedTypeFamilyD name binders result injectivity =
  fmap (ClosedTypeFamilyD (TypeFamilyHead name binders result injectivity)) . sequence

tySynInstD :: Quote m => m TySynEqn -> m Dec
tySynInstD = fmap TySynInstD

tySynEqn :: Quote m => Maybe [TyVarBndr ()] -> m Type -> m Type -> m TySynEqn
tySynEqn = liftM2 . TySynEqn

noSig :: FamilyResultSig
noSig = NoSig

kindSig :: Kind -> FamilyResultSig
kindSig = KindSig

tyVarSig :: TyVarBndr () -> FamilyResultSig
tyVarSig = TyVarSig

injectivityAnn :: Name -> [Name] -> InjectivityAnn
injectivityAnn = InjectivityAnn

-- * Pattern synonyms

patSynD :: Quote m => Name -> m PatSynArgs -> m PatSynDir -> m Pat -> m Dec
patSynD = liftM3 . PatSynD

prefixPatSyn, recordPatSyn :: Quote m => [Name] -> m PatSynArgs
prefixPatSyn = return . PrefixPatSyn
recordPatSyn = return . RecordPatSyn

infixPatSyn :: Quote m => Name -> Name -> m PatSynArgs
infixPatSyn left = return . InfixPatSyn left

unidir, implBidir :: Quote m => m PatSynDir
unidir = return Unidir
implBidir = return ImplBidir

explBidir :: Quote m => [m Clause] -> m PatSynDir
explBidir = fmap ExplBidir . sequence

-- * Foreign imports

forImpD :: Quote m => Callconv -> Safety -> String -> Name -> m Type -> m Dec
forImpD convention safety entity name = fmap (ForeignD . ImportF convention safety entity name)

cCall, stdCall, cApi, prim, javaScript :: Callconv
cCall = CCall
stdCall = StdCall
cApi = CApi
prim = Prim
javaScript = JavaScript

unsafe, safe, interruptible :: Safety
unsafe = Unsafe
safe = Safe
interruptible = Interruptible

-- * Pragmas

pragInlD :: Quote m => Name -> Inline -> RuleMatch -> Phases -> m Dec
pragInlD name inline matching = return . PragmaD . InlineP name inline matching

pragSpecD :: Quote m => Name -> m Type -> Phases -> m Dec
pragSpecD name special phases = (\t -> PragmaD (SpecialiseP name t Nothing phases)) <$> special

pragSpecInlD :: Quote m => Name -> m Type -> Inline -> Phases -> m Dec
pragSpecInlD name special inline phases = (\t -> PragmaD (SpecialiseP name t (Just inline) phases)) <$> special

pragSpecInstD :: Quote m => m Type -> m Dec
pragSpecInstD = fmap (PragmaD . SpecialiseInstP)

pragRuleD :: Quote m => String -> [m RuleBndr] -> m Exp -> m Exp -> Phases -> m Dec
pragRuleD name binders left right phases =
  PragmaD <$> (RuleP name Nothing <$> sequence binders <*> left <*> right <*> pure phases)

ruleVar :: Quote m => Name -> m RuleBndr
ruleVar = return . RuleVar

typedRuleVar :: Quote m => Name -> m Type -> m RuleBndr
typedRuleVar = fmap . TypedRuleVar

pragAnnD :: Quote m => AnnTarget -> m Exp -> m Dec
pragAnnD target = fmap (PragmaD . AnnP target)

valueAnnotation, typeAnnotation :: Name -> AnnTarget
valueAnnotation = ValueAnnotation
typeAnnotation = TypeAnnotation

moduleAnnotation :: AnnTarget
moduleAnnotation = ModuleAnnotation

pragLineD :: Quote m => Int -> String -> m Dec
pragLineD line = return . PragmaD . LineP line

pragCompleteD :: Quote m => [Name] -> Maybe Name -> m Dec
pragCompleteD names = return . PragmaD . CompleteP names
