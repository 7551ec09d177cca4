-- A strict State monad does not evaluate its state.
-- finding: tick HERE builds a chain of at least .* modify'
import Control.Monad.State.Strict
tick :: Int -> StateT Int IO ()
tick i = do
  when (i < 0) (liftIO (print i))
  modify (+ i)  -- here
main = execStateT (mapM_ tick [1 .. 300000]) 0 >>= print
