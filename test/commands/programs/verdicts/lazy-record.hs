-- Three lazy fields, updated on three lines, are one fault.
-- finding: add HERE builds chains of thunks, one at least .* a strict field
import Data.List
data Stats = Stats { count :: Int, total :: Double, largest :: Double } deriving Show
add :: Stats -> Double -> Stats
add s x = s { count = count s + 1  -- here
            , total = total s + x
            , largest = max (largest s) x }
main = print (foldl' add (Stats 0 0 0) [1 .. 150000])
