-- (^) with an exponent of more than a word makes the same products, in the same order, as with a small one.
module Main (main) where

-- Arithmetic modulo a prime.
newtype Residue = Residue Integer deriving (Show)

instance Num Residue where
  Residue a + Residue b = fromInteger (a + b)
  Residue a * Residue b = fromInteger (a * b)
  negate (Residue a) = fromInteger (negate a)
  abs = id
  signum = const 1
  fromInteger n = Residue (n `mod` (2 ^ (127 :: Int) - 1))

-- Its product is neither commutative nor associative.
newtype Trace = Trace Int deriving (Show)

instance Num Trace where
  Trace a + Trace b = Trace (a + b)
  Trace a * Trace b = Trace (31 * a + 17 * b + 1)
  negate = id
  abs = id
  signum = id
  fromInteger = Trace . fromInteger

main :: IO ()
main = mapM_ row [1, 2, 11, 2 ^ (63 :: Int) - 1, 2 ^ (63 :: Int), 2 ^ (64 :: Int) + 5, 2 ^ (127 :: Int) - 2]
  where
    row :: Integer -> IO ()
    row n = print (n, (3 :: Residue) ^ n, (3 :: Trace) ^ n, (-1 :: Int) ^ n)
