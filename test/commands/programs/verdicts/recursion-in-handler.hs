-- A loop whose next round is inside its handler.
-- finding: serve HERE recurses at least .* A handler stays on the stack
import Control.Exception
serve :: Int -> IO ()
serve 0 = return ()
serve n = (step n >> serve (n - 1)) `catch` \e -> print (e :: IOException)  -- here
step :: Int -> IO ()
step n = if n < 0 then print n else return ()
main = serve 700000
