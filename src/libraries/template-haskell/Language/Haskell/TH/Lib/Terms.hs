-- | Expressions and patterns, in a monad.
module Language.Haskell.TH.Lib.Terms where

import Control.Monad (liftM2, liftM3)
import Foreign (ForeignPtr, Word8)
import Language.Haskell.TH.Syntax

charL :: Char -> Lit
charL = CharL

stringL :: String -> Lit
stringL = StringL

integerL, intPrimL, wordPrimL :: Integer -> Lit
integerL = IntegerL
intPrimL = IntPrimL
wordPrimL = WordPrimL

rationalL, floatPrimL, doublePrimL :: Rational -> Lit
rationalL = RationalL
floatPrimL = FloatPrimL
doublePrimL = DoublePrimL

charPrimL :: Char -> Lit
charPrimL = CharPrimL

stringPrimL :: [Word8] -> Lit
stringPrimL = StringPrimL

bytesPrimL :: Bytes -> Lit
bytesPrimL = BytesPrimL

mkBytes :: ForeignPtr Word8 -> Word -> Word -> Bytes
mkBytes = Bytes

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

recUpdE :: Quote m => m Exp -> [m FieldExp] -> m Exp
recUpdE record = liftM2 RecUpdE record . sequence

fieldExp :: Quote m => Name -> m Exp -> m FieldExp
fieldExp name = fmap (name,)

unboundVarE :: Quote m => Name -> m Exp
unboundVarE = return . UnboundVarE

labelE, implicitParamVarE :: Quote m => String -> m Exp
labelE = return . LabelE
implicitParamVarE = return . ImplicitParamVarE

parensE, staticE, fromE :: Quote m => m Exp -> m Exp
parensE = fmap ParensE
staticE = fmap StaticE
fromE = arithSeqE . fromR

sectionL, sectionR, fromThenE, fromToE :: Quote m => m Exp -> m Exp -> m Exp
sectionL left operator = infixE (Just left) operator Nothing
sectionR operator right = infixE Nothing operator (Just right)
fromThenE from = arithSeqE . fromThenR from
fromToE from = arithSeqE . fromToR from

fromThenToE :: Quote m => m Exp -> m Exp -> m Exp -> m Exp
fromThenToE from next = arithSeqE . fromThenToR from next

arithSeqE :: Quote m => m Range -> m Exp
arithSeqE = fmap ArithSeqE

fromR :: Quote m => m Exp -> m Range
fromR = fmap FromR

fromThenR, fromToR :: Quote m => m Exp -> m Exp -> m Range
fromThenR = liftM2 FromThenR
fromToR = liftM2 FromToR

fromThenToR :: Quote m => m Exp -> m Exp -> m Exp -> m Range
fromThenToR = liftM3 FromThenToR

lamCaseE :: Quote m => [m Match] -> m Exp
lamCaseE = fmap LamCaseE . sequence

multiIfE :: Quote m => [m (Guard, Exp)] -> m Exp
multiIfE = fmap MultiIfE . sequence

mdoE :: Quote m => [m Stmt] -> m Exp
mdoE = fmap (MDoE Nothing) . sequence

unboxedTupE :: Quote m => [m Exp] -> m Exp
unboxedTupE = fmap (UnboxedTupE . map Just) . sequence

unboxedSumE :: Quote m => m Exp -> SumAlt -> SumArity -> m Exp
unboxedSumE part which size = (\e -> UnboxedSumE e which size) <$> part

-- * Clauses and statements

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

patG :: Quote m => [m Stmt] -> m Guard
patG = fmap PatG . sequence

patGE :: Quote m => [m Stmt] -> m Exp -> m (Guard, Exp)
patGE = liftM2 (,) . patG

parS :: Quote m => [[m Stmt]] -> m Stmt
parS = fmap ParS . mapM sequence

recS :: Quote m => [m Stmt] -> m Stmt
recS = fmap RecS . sequence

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

infixP, uInfixP :: Quote m => m Pat -> Name -> m Pat -> m Pat
infixP left name = liftM2 (`InfixP` name) left
uInfixP left name = liftM2 (`UInfixP` name) left

parensP :: Quote m => m Pat -> m Pat
parensP = fmap ParensP

viewP :: Quote m => m Exp -> m Pat -> m Pat
viewP = liftM2 ViewP

recP :: Quote m => Name -> [m FieldPat] -> m Pat
recP name = fmap (RecP name) . sequence

fieldPat :: Quote m => Name -> m Pat -> m FieldPat
fieldPat name = fmap (name,)

unboxedTupP :: Quote m => [m Pat] -> m Pat
unboxedTupP = fmap UnboxedTupP . sequence

unboxedSumP :: Quote m => m Pat -> SumAlt -> SumArity -> m Pat
unboxedSumP part which size = (\p -> UnboxedSumP p which size) <$> part
