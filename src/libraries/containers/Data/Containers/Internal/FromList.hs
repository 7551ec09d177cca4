-- | Containers are shown and read as @fromList [...]@.
module Data.Containers.Internal.FromList (showsFromList, readsFromList) where

showsFromList :: Show a => Int -> [a] -> ShowS
showsFromList precedence xs = showParen (precedence > 10) (showString "fromList " . shows xs)

readsFromList :: Read a => ([a] -> container) -> Int -> ReadS container
readsFromList build precedence = readParen (precedence > 10) $ \text ->
  [(build xs, rest) | ("fromList", list) <- lex text, (xs, rest) <- readsPrec 11 list]
