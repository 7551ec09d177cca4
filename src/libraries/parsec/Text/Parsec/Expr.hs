-- | Expressions from a table of operators.
module Text.Parsec.Expr (Assoc (..), Operator (..), OperatorTable, buildExpressionParser) where

import Text.Parsec.Combinator
import Text.Parsec.Prim

data Assoc = AssocNone | AssocLeft | AssocRight

data Operator s u m a
  = Infix (ParsecT s u m (a -> a -> a)) Assoc
  | Prefix (ParsecT s u m (a -> a))
  | Postfix (ParsecT s u m (a -> a))

-- | The operators that bind tightest come first.
type OperatorTable s u m a = [[Operator s u m a]]

buildExpressionParser :: Stream s m t => OperatorTable s u m a -> ParsecT s u m a -> ParsecT s u m a
buildExpressionParser table simplest = foldl withLevel simplest table

withLevel :: Stream s m t => ParsecT s u m a -> [Operator s u m a] -> ParsecT s u m a
withLevel tighter operators = operand >>= \x -> rightward x <|> leftward x <|> single x <|> return x <?> "operator"
  where
    rights = choice [p | Infix p AssocRight <- operators]
    lefts = choice [p | Infix p AssocLeft <- operators]
    singles = choice [p | Infix p AssocNone <- operators]
    unary parsers = option id (choice parsers <?> "")
    operand = do
      before <- unary [p | Prefix p <- operators]
      x <- tighter
      after <- unary [p | Postfix p <- operators]
      return (after (before x))
    refuse side p = try (p >> fail ("ambiguous use of a " ++ side ++ " associative operator"))
    orEnd more x = option x (more x)
    rightward x =
      (rights >>= \f -> f x <$> (operand >>= orEnd rightward)) <|> refuse "left" lefts <|> refuse "non" singles
    leftward x = (lefts >>= \f -> operand >>= orEnd leftward . f x) <|> refuse "right" rights <|> refuse "non" singles
    single x = singles >>= \f -> operand >>= \y ->
      refuse "right" rights <|> refuse "left" lefts <|> refuse "non" singles <|> return (f x y)
