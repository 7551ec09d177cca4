-- Building the map in the IORef is all that the program does.
import Data.IORef
import Control.Monad
import qualified Data.Map.Strict as M
main = do
  index <- newIORef M.empty
  forM_ [1 .. 200000 :: Int] $ \i -> modifyIORef' index (M.insertWith (+) (i * 7919 `mod` 1000003) i)
  readIORef index >>= print . sum
