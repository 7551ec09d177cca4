import Control.Exception (evaluate)
import Control.Monad
import Data.Array.IO
import qualified Data.ByteString as B
import Data.IORef
import qualified Data.Map.Strict as M
import System.Mem (performGC)

data Tree = Leaf | Node Tree !Int Tree

grow :: Int -> Int -> Tree
grow 0 _ = Leaf
grow depth seed =
  Node (grow (depth - 1) (2 * seed)) seed (grow (depth - 1) (2 * seed + 1))

size :: Tree -> Int
size Leaf = 0
size (Node left _ right) = size left + 1 + size right

main :: IO ()
main = do
  table <- newIORef M.empty
  array <- newArray (1, 1000000) 0 :: IO (IOUArray Int Int)
  bytes <- evaluate (B.replicate 6000000 1)
  text <- readFile "Lines.hs"
  forM_ [1 .. 50000 :: Int] $ \key -> do
    when (key == 0) (putStrLn "never")
    modifyIORef' table (M.insert key ())
  let tree = grow 16 1
  print (size tree, length text)
  performGC
  readArray array 1 >>= print
  readIORef table >>= print . M.size
  print (B.length bytes, size tree, last text)
