-- | Shows the constructors of a tree, not the source that it stands for.
module Language.Haskell.TH.Ppr
  (Ppr (..), Precedence, appPrec, opPrec, unopPrec, sigPrec, noPrec, pprint, pprExp, pprLit, pprPat, pprParendType) where

import Language.Haskell.TH.Syntax
import Text.PrettyPrint

class Ppr a where
  ppr :: a -> Doc
  ppr_list :: [a] -> Doc
  ppr_list = vcat . map ppr

instance Ppr a => Ppr [a] where ppr = ppr_list
instance Ppr Name where ppr = shown
instance Ppr Lit where ppr = shown
instance Ppr Exp where ppr = shown
instance Ppr Pat where ppr = shown
instance Ppr Type where ppr = shown
instance Ppr Dec where ppr = shown
instance Ppr Con where ppr = shown
instance Ppr Match where ppr = shown
instance Ppr Clause where ppr = shown
instance Ppr Stmt where ppr = shown
instance Ppr Info where ppr = shown
instance Ppr Loc where ppr = shown
instance Show flag => Ppr (TyVarBndr flag) where ppr = shown

shown :: Show a => a -> Doc
shown = text . show

pprint :: Ppr a => a -> String
pprint = render . ppr

type Precedence = Int

appPrec, opPrec, unopPrec, sigPrec, noPrec :: Precedence
appPrec = 4
opPrec = 3
unopPrec = 2
sigPrec = 1
noPrec = 0

pprExp :: Precedence -> Exp -> Doc
pprExp = within

pprLit :: Precedence -> Lit -> Doc
pprLit = within

pprPat :: Precedence -> Pat -> Doc
pprPat = within

pprParendType :: Type -> Doc
pprParendType = within appPrec

within :: Show a => Precedence -> a -> Doc
within precedence tree = text (showsPrec (if precedence >= appPrec then 11 else 0) tree "")
