-- Lazy input that the unevaluated fields of a tuple keep.
-- finding: The input that main HERE reads lazily is used twice
wc :: String -> (Int, Int, Int)
wc s = (length (lines s), length (words s), length s)
main = do
  putStrLn "wc"
  s <- readFile "input.txt"  -- here
  print (wc s)
