-- One list that serves many passes.
import Data.List
points :: Int -> [Double]
points n = [fromIntegral (i * 7919 `mod` 10007) | i <- [1 .. n]]
refine :: [Double] -> Double -> Double
refine ps c = let near = filter (\p -> abs (p - c) < 3000) ps in foldl' (+) 0 near / 200000
main = do
  let ps = points 300000
  print (iterate (refine ps) 5000 !! 30)
