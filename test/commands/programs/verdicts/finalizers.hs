-- Each closed file leaves a finalizer, and those of one collection are all threads at once.
import Control.Monad
import System.IO
import System.Mem

main = do
  handles <- replicateM 400 (openFile "input.txt" ReadMode >>= \h -> hGetLine h >> hClose h >> return h)
  performGC
  mapM_ hIsOpen handles
  performGC
  performGC
