-- | The text of a newtype that is shown without its field's name.
module GHC.Wrapper (showsUnary, readsUnary) where

showsUnary :: Show a => String -> Int -> a -> ShowS
showsUnary name precedence x = showParen (precedence > 10) (showString name . showChar ' ' . showsPrec 11 x)

readsUnary :: Read a => String -> (a -> b) -> Int -> ReadS b
readsUnary name wrap precedence = readParen (precedence > 10) $ \text ->
  [(wrap x, rest) | (token, field) <- lex text, token == name, (x, rest) <- readsPrec 11 field]
