module Statement where

data Statement
instance Show Statement

output :: Statement -> [Int]
