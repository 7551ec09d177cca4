module Shape.Types (Shape (Circle, Box, radius), Sized (..), Secret, secret, (<+>)) where

infixr 5 <+>

data Shape = Circle {radius :: Int} | Box Int Int | Hidden

newtype Secret = Secret Int deriving Show

class Sized a where
  size :: a -> Int
  describe :: a -> String
  describe x = "size " ++ show (size x)

secret :: Secret
secret = Secret 7

(<+>) :: Int -> Int -> Int
a <+> b = a - b
