-- Each pipeline would hold 16 MB or more if it built a vector.
import Data.Function ((&))
import qualified Data.Vector as V
import qualified Data.Vector.Storable as S
import qualified Data.Vector.Unboxed as U
import System.Environment

size :: Int
size = 2000000

constant :: U.Vector Double
constant = U.generate size fromIntegral

squares :: Int -> U.Vector Int
squares n
  | n < 0 = U.empty
  | otherwise = U.map (^ 2) (U.enumFromTo 1 n)

norm :: (U.Unbox a, Num a) => U.Vector a -> a
norm v = U.sum (U.map (\x -> x * x) v)

countEven :: U.Vector Int -> Int
countEven = U.length . U.filter even

main :: IO ()
main = do
  let named = U.imap (+) (U.replicate size (1 :: Int))
  arguments <- getArgs
  print (U.maximum named + length arguments)
  print (U.sum (U.map (* 2) (U.filter even (U.enumFromN (1 :: Int) size))))
  print $ V.foldl' (+) 0 . V.take size . V.zipWith (*) (V.generate size id) $ V.iterateN (2 * size) negate 1
  print (U.enumFromN 0 size & U.scanl' (+) (0 :: Int) & U.drop 5 & U.any (< 0))
  print (sum (succ <$> V.enumFromTo 1 size))
  print (U.sum constant, U.last (squares size), norm (U.enumFromN (1 :: Int) size), countEven (squares size))
  print (S.sum (S.zipWith (*) (S.generate size fromIntegral) (S.replicate size (0.5 :: Double))))
  U.forM_ (U.filter (> size - 2) (U.enumFromN 1 size)) print
