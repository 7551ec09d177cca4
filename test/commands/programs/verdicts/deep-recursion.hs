-- A call that is not a tail call.
-- finding: loop HERE recurses at least .* tail call
loop :: Int -> IO Int
loop 0 = return 0
loop n = do
  r <- loop (n - 1)  -- here
  return $! r + 1
main = do
  loop 1500000 >>= print
