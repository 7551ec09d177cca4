-- | The interface of parsec 2 to "Text.Parsec.Expr".
module Text.ParserCombinators.Parsec.Expr (Assoc (..), Operator (..), OperatorTable, buildExpressionParser) where

import Text.Parsec.Expr (Assoc (..))
import qualified Text.Parsec.Expr as New
import Text.Parsec.String (GenParser)

data Operator t u a
  = Infix (GenParser t u (a -> a -> a)) Assoc
  | Prefix (GenParser t u (a -> a))
  | Postfix (GenParser t u (a -> a))

type OperatorTable t u a = [[Operator t u a]]

buildExpressionParser :: OperatorTable t u a -> GenParser t u a -> GenParser t u a
buildExpressionParser = New.buildExpressionParser . map (map renew)
  where
    renew (Infix p side) = New.Infix p side
    renew (Prefix p) = New.Prefix p
    renew (Postfix p) = New.Postfix p
