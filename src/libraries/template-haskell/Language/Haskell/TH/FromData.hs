-- | Any value of a 'Data' type as syntax. The function that each is given may take over any part.
module Language.Haskell.TH.FromData (dataToQa, dataToExpQ, dataToPatQ, liftData) where

import Data.Data
import Data.Maybe (fromMaybe)
import Language.Haskell.TH.Monad
import Language.Haskell.TH.Names
import Language.Haskell.TH.Tree

-- | Given how to write a constructor, a literal, and a constructor with its fields.
dataToQa
  :: (Quote m, Data a)
  => (Name -> k) -> (Lit -> m q) -> (k -> [m q] -> m q) -> (forall b. Data b => b -> Maybe (m q)) -> a -> m q
dataToQa constructor literal apply special value = flip fromMaybe (special value) $ case constrRep (toConstr value) of
  AlgConstr _ -> apply (constructor name) (gmapQ (dataToQa constructor literal apply special) value)
  IntConstr n -> literal (IntegerL n)
  FloatConstr x -> literal (RationalL x)
  CharConstr c -> literal (CharL c)
  where
    home = typeRepTyCon (typeOf value)
    name = mkNameG_d (tyConPackage home) (tyConModule home) $ case showConstr (toConstr value) of
      '(' : operator@(':' : _) -> init operator
      plain -> plain

dataToExpQ :: (Quote m, Data a) => (forall b. Data b => b -> Maybe (m Exp)) -> a -> m Exp
dataToExpQ special = dataToQa ConE (return . LitE) (\function -> fmap (foldl AppE function) . sequence) special

dataToPatQ :: (Quote m, Data a) => (forall b. Data b => b -> Maybe (m Pat)) -> a -> m Pat
dataToPatQ special = dataToQa id (return . LitP) (\name -> fmap (ConP name) . sequence) special

liftData :: (Quote m, Data a) => a -> m Exp
liftData = dataToExpQ (const Nothing)
