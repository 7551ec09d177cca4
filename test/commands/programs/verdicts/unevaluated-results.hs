-- Each small result is a thunk that holds a large input.
-- finding: At least \d+ unevaluated thunks of \S+ HERE hold .* made by load
import qualified Data.ByteString.Char8 as B
import Control.Monad
load :: Int -> IO B.ByteString
load i = return $! B.replicate 100000 (toEnum (i `mod` 200))
main = do
  sizes <- forM [1 .. 200] $ \i -> do
    b <- load i
    return (B.count 'a' b)  -- here
  print (sum sizes)
