-- Slices of one buffer that is still being read.
import qualified Data.ByteString.Char8 as B
import qualified Data.Map.Strict as M
import Data.List
main = do
  s <- B.concat . replicate 10 <$> B.readFile "input.txt"
  let m = foldl' (\m w -> M.insertWith (+) (B.take 4 w) (1 :: Int) m) M.empty (B.words s)
  print (M.size m, sum m)
