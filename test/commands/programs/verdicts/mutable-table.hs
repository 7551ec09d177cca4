-- Dynamic programming in a mutable array.
import Data.Array.ST
import Data.Array
import Control.Monad
ways :: Int -> Array Int Integer
ways n = runSTArray $ do
  t <- newArray (0, n) 0
  writeArray t 0 1
  forM_ [1, 2, 5, 10] $ \c -> forM_ [c .. n] $ \i -> do
    a <- readArray t i
    b <- readArray t (i - c)
    writeArray t i $! a + b
  return t
main = print (ways 500000 ! 500000)
