-- Fails while it holds records, a cycle, thunks, a labelled thread that waits, and a constant.
module Main where

import Control.Concurrent
import Control.Exception
import Data.IORef
import qualified Data.Map as Map
import GHC.Conc (labelThread)

data Order = Order {item :: String, quantity :: !Int, price :: Double}

prices :: Map.Map String Double
prices = Map.fromList [("bolt", 0.5), ("nut", 0.25)]
{-# NOINLINE prices #-}

order :: String -> Int -> Order
order name count = Order name count (fromIntegral count * prices Map.! name)

audit :: MVar () -> IORef [Order] -> IO ()
audit bell book = takeMVar bell >> readIORef book >>= print . sum . map price

check :: Order -> Int
check one = if quantity one > 100 then error ("too many of " ++ item one) else quantity one

main :: IO ()
main = do
  book <- newIORef []
  bell <- newEmptyMVar
  ready <- newEmptyMVar
  auditor <- forkIO (putMVar ready () >> audit bell book)
  labelThread auditor "auditor"
  takeMVar ready
  print (Map.size prices)
  mapM_ (\one -> evaluate one >> modifyIORef' book (one :)) [order "bolt" 7, order "nut" 500]
  readIORef book >>= print . sum . map check
  putMVar bell ()
