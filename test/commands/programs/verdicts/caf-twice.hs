-- A list at the top level, with two uses.
-- finding: The top-level constant numbers HERE holds
numbers :: [Int]
numbers = map (* 2) [1 .. 300000]  -- here
main = do
  print (sum numbers)
  print (length numbers)
