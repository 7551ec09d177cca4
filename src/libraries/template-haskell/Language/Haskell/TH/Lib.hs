-- | The constructors of syntax, in a monad that can make fresh names.
module Language.Haskell.TH.Lib where

import Control.Monad (liftM2, liftM3)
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

charL :: Char -> Lit
charL = CharL

stringL :: String -> Lit
stringL = StringL

integerL, intPrimL, wordPrimL :: Integer -> Lit
integerL = IntegerL
intPrimL = IntPrimL
wordPrimL = WordPrimL

rationalL :: Rational -> Lit
rationalL = RationalL

-- * Expressions

varE, conE :: Quote m => Name -> m Exp
varE = return . VarE
conE = return . ConE

litE :: Quote m => Lit -> m Exp
litE = return . LitE

stringE, dyn :: Quote m => String -> m Exp
stringE = litE . StringL
dyn = varE . mkName

appE :: Quote m => m Exp -> m Exp -> m Exp
appE = liftM2 AppE

appsE, listE, tupE :: Quote m => [m Exp] -> m Exp
appsE = foldl1 appE
listE items = ListE <$> sequence items
tupE [only] = only
tupE parts = TupE . map Just <$> sequence parts

appTypeE, sigE :: Quote m => m Exp -> m Type -> m Exp
appTypeE = liftM2 AppTypeE
sigE = liftM2 SigE

infixE :: Quote m => Maybe (m Exp) -> m Exp -> Maybe (m Exp) -> m Exp
infixE left operator right = liftM3 InfixE (sequence left) operator (sequence right)

infixApp, uInfixE, condE :: Quote m => m Exp -> m Exp -> m Exp -> m Exp
infixApp left operator right = infixE (Just left) operator (Just right)
uInfixE = liftM3 UInfixE
condE = liftM3 CondE

lamE :: Quote m => [m Pat] -> m Exp -> m Exp
lamE = liftM2 LamE . sequence

lam1E :: Quote m => m Pat -> m Exp -> m Exp
lam1E parameter = lamE [parameter]

letE :: Quote m => [m Dec] -> m Exp -> m Exp
letE = liftM2 LetE . sequence

caseE :: Quote m => m Exp -> [m Match] -> m Exp
caseE scrutinee = liftM2 CaseE scrutinee . sequence

doE, compE :: Quote m => [m Stmt] -> m Exp
doE = fmap (DoE Nothing) . sequence
compE = fmap CompE . sequence

recConE :: Quote m => Name -> [m FieldExp] -> m Exp
recConE name = fmap (RecConE name) . sequence

match :: Quote m => m Pat -> m Body -> [m Dec] -> m Match
match matched body = liftM3 Match matched body . sequence

clause :: Quote m => [m Pat] -> m Body -> [m Dec] -> m Clause
clause patterns body = liftM3 Clause (sequence patterns) body . sequence

normalB :: Quote m => m Exp -> m Body
normalB = fmap NormalB

guardedB :: Quote m => [m (Guard, Exp)] -> m Body
guardedB = fmap GuardedB . sequence

normalG :: Quote m => m Exp -> m Guard
normalG = fmap NormalG

normalGE :: Quote m => m Exp -> m Exp -> m (Guard, Exp)
normalGE = liftM2 (,) . normalG

bindS :: Quote m => m Pat -> m Exp -> m Stmt
bindS = liftM2 BindS

noBindS :: Quote m => m Exp -> m Stmt
noBindS = fmap NoBindS

letS :: Quote m => [m Dec] -> m Stmt
letS = fmap LetS . sequence

-- * Patterns

varP :: Quote m => Name -> m Pat
varP = return . VarP

litP :: Quote m => Lit -> m Pat
litP = return . LitP

wildP :: Quote m => m Pat
wildP = return WildP

conP :: Quote m => Name -> [m Pat] -> m Pat
conP name = fmap (ConP name) . sequence

tupP, listP :: Quote m => [m Pat] -> m Pat
tupP [only] = only
tupP parts = TupP <$> sequence parts
listP = fmap ListP . sequence

bangP, tildeP :: Quote m => m Pat -> m Pat
bangP = fmap BangP
tildeP = fmap TildeP

asP :: Quote m => Name -> m Pat -> m Pat
asP = fmap . AsP

sigP :: Quote m => m Pat -> m Type -> m Pat
sigP = liftM2 SigP

-- * Types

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

starK :: Kind
starK = StarT

-- * Declarations

valD :: Quote m => m Pat -> m Body -> [m Dec] -> m Dec
valD bound body = liftM3 ValD bound body . sequence

funD :: Quote m => Name -> [m Clause] -> m Dec
funD name = fmap (FunD name) . sequence

sigD :: Quote m => Name -> m Type -> m Dec
sigD = fmap . SigD

instanceD :: Quote m => m Cxt -> m Type -> [m Dec] -> m Dec
instanceD context predicate = liftM3 (InstanceD Nothing) context predicate . sequence
