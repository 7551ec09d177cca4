-- The sum and then the length of one list.
-- finding: is used twice by mean HERE.* one pass
mean :: [Double] -> Double
mean xs = sum xs / fromIntegral (length xs)  -- here
main = do
  putStrLn "go"
  print (mean [1 .. 500000])
