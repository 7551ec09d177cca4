-- A few items of each of many vectors.
-- finding: Small slices that \S+ HERE .* made by samples .*force
import qualified Data.Vector.Unboxed as U
import Control.Monad
samples :: Int -> U.Vector Double
samples i = U.generate 20000 (\k -> fromIntegral (i * k))
{-# NOINLINE samples #-}
main = do
  heads <- forM [1 .. 100] $ \i ->
    return $! U.take 10 (samples i)  -- here
  print (sum (map U.sum heads))
