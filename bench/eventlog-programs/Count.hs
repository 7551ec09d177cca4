-- The least that a user of ghc-events can do: decode each event, as a stream, and count them.
import qualified Data.ByteString.Lazy as Lazy
import Data.List (foldl')
import GHC.RTS.Events.Incremental (readEvents, readHeader)
import System.Environment (getArgs)

main :: IO ()
main = do
  [path] <- getArgs
  Right (header, rest) <- readHeader <$> Lazy.readFile path
  print (foldl' (\count event -> event `seq` count + 1) (0 :: Int) (fst (readEvents header rest)))
