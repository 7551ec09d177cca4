-- The finding is at the update, and not at the start of its block.
-- finding: HERE builds a chain of at least .* modifyIORef'
import Data.IORef
import Control.Monad
main = do
  total <- newIORef (0 :: Int)
  forM_ [1 .. 300000] $ \i -> do
    when (i < 0) (print i)
    modifyIORef total (+ i)  -- here
  readIORef total >>= print
