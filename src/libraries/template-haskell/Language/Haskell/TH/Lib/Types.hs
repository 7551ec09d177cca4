-- | Types and kinds, in a monad.
module Language.Haskell.TH.Lib.Types where

import Control.Monad (liftM2, liftM3)
import Language.Haskell.TH.Syntax

varT, conT, promotedT :: Quote m => Name -> m Type
varT = return . VarT
conT = return . ConT
promotedT = return . PromotedT

appT :: Quote m => m Type -> m Type -> m Type
appT = liftM2 AppT

arrowT, listT :: Quote m => m Type
arrowT = return ArrowT
listT = return ListT

tupleT :: Quote m => Int -> m Type
tupleT = return . TupleT

litT :: Quote m => m TyLit -> m Type
litT = fmap LitT

numTyLit :: Quote m => Integer -> m TyLit
numTyLit = return . NumTyLit

strTyLit :: Quote m => String -> m TyLit
strTyLit = return . StrTyLit

cxt :: Quote m => [m Pred] -> m Cxt
cxt = sequence

forallT :: Quote m => [TyVarBndr Specificity] -> m Cxt -> m Type -> m Type
forallT = liftM2 . ForallT

forallVisT :: Quote m => [m (TyVarBndr ())] -> m Type -> m Type
forallVisT = liftM2 ForallVisT . sequence

sigT :: Quote m => m Type -> Kind -> m Type
sigT typed kind = (`SigT` kind) <$> typed

appKindT, equalP :: Quote m => m Type -> m Type -> m Type
appKindT = liftM2 AppKindT
equalP = appT . appT equalityT

classP :: Quote m => Name -> [m Type] -> m Pred
classP = foldl appT . conT

infixT, uInfixT :: Quote m => m Type -> Name -> m Type -> m Type
infixT left = liftM3 InfixT left . return
uInfixT left = liftM3 UInfixT left . return

parensT :: Quote m => m Type -> m Type
parensT = fmap ParensT

implicitParamT :: Quote m => String -> m Type -> m Type
implicitParamT = fmap . ImplicitParamT

equalityT, mulArrowT, wildCardT, promotedNilT, promotedConsT :: Quote m => m Type
equalityT = return EqualityT
mulArrowT = return MulArrowT
wildCardT = return WildCardT
promotedNilT = return PromotedNilT
promotedConsT = return PromotedConsT

unboxedTupleT, unboxedSumT, promotedTupleT :: Quote m => Int -> m Type
unboxedTupleT = return . UnboxedTupleT
unboxedSumT = return . UnboxedSumT
promotedTupleT = return . PromotedTupleT

-- * Binders, kinds and roles

plainTV :: Name -> TyVarBndr ()
plainTV name = PlainTV name ()

kindedTV :: Name -> Kind -> TyVarBndr ()
kindedTV name = KindedTV name ()

plainInvisTV :: Quote m => Name -> Specificity -> m (TyVarBndr Specificity)
plainInvisTV name = return . PlainTV name

kindedInvisTV :: Quote m => Name -> Specificity -> m Kind -> m (TyVarBndr Specificity)
kindedInvisTV name = fmap . KindedTV name

specifiedSpec, inferredSpec :: Specificity
specifiedSpec = SpecifiedSpec
inferredSpec = InferredSpec

starK, constraintK, arrowK, listK :: Kind
starK = StarT
constraintK = ConstraintT
arrowK = ArrowT
listK = ListT

varK, conK :: Name -> Kind
varK = VarT
conK = ConT

appK :: Kind -> Kind -> Kind
appK = AppT

tupleK :: Int -> Kind
tupleK = TupleT

nominalR, representationalR, phantomR, inferR :: Role
nominalR = NominalR
representationalR = RepresentationalR
phantomR = PhantomR
inferR = InferR
