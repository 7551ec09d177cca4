-- Lazy input, counted twice.
-- finding: The input that main HERE reads lazily is used twice
main :: IO ()
main = do
  putStrLn "counting"
  text <- readFile "input.txt"  -- here
  print (length (lines text))
  print (length (words text))
