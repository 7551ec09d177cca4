module Statement where

import Expression

data Statement = Print Expression | Block [Statement] deriving Show

output :: Statement -> [Int]
output (Print e) = let (earlier, value) = evaluate e in earlier ++ [value]
output (Block statements) = concatMap output statements
