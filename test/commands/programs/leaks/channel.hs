-- A logger's channel has a writer, but its reader starts only at the end.
import Control.Concurrent
import Control.Monad

produce :: Chan Int -> IO ()
produce events = forM_ [1 .. 200000] $ \n -> writeChan events $! n * n

main :: IO ()
main = do
  events <- newChan
  produce events
  replicateM_ 3 (readChan events >>= print)
