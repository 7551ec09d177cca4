-- A right fold with a strict function.
-- finding: total HERE recurses at least .* Use foldl'
total :: [Int] -> Int
total = foldr (+) 0  -- here
main = print (total [1 .. 600000])
