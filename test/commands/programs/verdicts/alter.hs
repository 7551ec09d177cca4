-- Each link of these chains passes through a Just.
-- finding: bump HERE builds many short chains.* Data.Map.Strict
import qualified Data.Map as M
import Data.List
bump k = M.alter (Just . maybe 1 (+ 1)) (k `mod` 5000)  -- here
main = print (sum (foldl' (flip bump) M.empty [1 .. 150000 :: Int]) :: Int)
