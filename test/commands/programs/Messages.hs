-- Each argument names a scenario. Every rank checks what it sees, and rank 0 says that the scenario has ended.
import Control.Concurrent
import Control.Exception
import Control.Monad
import Control.Parallel.MPI.Simple
import Data.Array.Unboxed
import Data.IORef
import Data.List (isInfixOf, sort)
import qualified Data.Map as Map
import Data.Typeable (Typeable)
import System.Environment (getArgs)
import System.IO.Unsafe (unsafePerformIO)
import System.Timeout (timeout)

data Tree = Leaf | Node Tree !Int Tree

data Shape = Circle { radius :: !Double } | Named String Integer
  deriving (Eq, Show)

expect :: (Eq a, Show a) => a -> a -> IO ()
expect wanted seen = when (wanted /= seen) (fail ("expected " ++ show wanted ++ ", but got " ++ show seen))

refused :: String -> IO a -> IO ()
refused words' action = try action >>= either check (\_ -> fail ("no exception with " ++ show words'))
  where
    check (MPIError text) = unless (words' `isInfixOf` text) (fail text)

-- | Each rank sends to the next, and gives what the one before it sent.
passRound :: Typeable a => (Comm -> Rank -> Tag -> a -> IO ()) -> a -> IO a
passRound post value = do
  size <- toRank <$> commSize commWorld
  rank <- commRank commWorld
  arrival <- recvFuture commWorld ((rank - 1) `mod` size) 5
  post commWorld ((rank + 1) `mod` size) 5 value
  waitFuture arrival

evaluations :: IORef Int
evaluations = unsafePerformIO (newIORef 0)
{-# NOINLINE evaluations #-}

counted :: Int -> Int
counted x = unsafePerformIO (modifyIORef' evaluations (+ 1) >> return x)
{-# NOINLINE counted #-}

values :: Int -> IO ()
values size = do
  let same post x = passRound post x >>= expect x
  same send (size, 'é', 2.5 :: Double, 3 ^ (200 :: Int) :: Integer, [Circle 1, Named "text" (-1)])
  same ssend (Map.fromList [(n, show n) | n <- [1 .. 5000 * size]])
  same rsend (listArray (0, 2) ["a", "", show size] :: Array Int String)
  same send [listArray (1, n) (map fromIntegral [n ..]) :: UArray Int Double | n <- [0, 5, 5000, 100000 + size]]
  passRound send [1 .. 300000 + size] >>= expect (300000 + size) . length

graphs :: Int -> IO ()
graphs size = do
  let ring = size : 2 : 3 : ring
      doubled n = if n == 0 then Leaf else let half = doubled (n - 1) in Node half n half
      depth Leaf = 0
      depth (Node left _ _) = 1 + depth left :: Int
      table = Map.fromList (zip [1 .. 20000 + size] "abc")
      big = [1 .. 50000 + size]
  passRound send ring >>= expect [size, 2, 3, size, 2, 3, size] . take 7
  passRound send (doubled (60 + size)) >>= expect (60 + size) . depth
  passRound send [(n, table, big) | n <- big] >>= expect (50000 + size) . length

laziness :: Int -> IO ()
laziness size = do
  let delta action = readIORef evaluations >>= \before -> action >>= \x -> (,) x . subtract before <$> readIORef evaluations
  (strict, spent) <- delta (passRound send (map counted [size, 2]))
  (lazy, unspent) <- delta (passRound sendLazy (map counted [size, 2]))
  expect (2, 0) (spent, unspent)
  delta (evaluate (sum strict)) >>= expect (size + 2, 0)
  delta (evaluate (sum lazy)) >>= expect (size + 2, 2)
  rank <- commRank commWorld
  (greet, from) <- passRound sendLazy (\name -> "hello " ++ name ++ " from " ++ show rank, [fromRank rank :: Int ..])
  expect ("hello you from " ++ show (head from)) (greet "you")
  expect (head from + 1000) (from !! 1000)
  try (send commWorld rank 0 [size, error "early"]) >>= either (\(ErrorCall text) -> expect "early" text) (fail . show)

matching :: Int -> IO ()
matching size = do
  rank <- commRank commWorld
  forM_ [1 .. 50 :: Int] $ \n -> send commWorld 0 (toTag (n `mod` 2)) (rank, n)
  when (rank == 0) $ do
    odds <- replicateM (25 * size) (recv commWorld anySource 1)
    forM_ odds $ \((from, _), status) -> expect (from, 1) (status_source status, status_tag status)
    forM_ [0 .. toRank size - 1] $ \from -> do
      expect [1, 3 .. 49 :: Int] [n | ((sender, n), _) <- odds, sender == from]
      replicateM 25 (fst <$> recv commWorld from anyTag) >>= expect [(from, n) | n <- [2, 4 .. 50 :: Int]]
  barrier commWorld
  future <- recvFuture commWorld rank 7
  pollFuture future >>= expect (Nothing :: Maybe Char)
  cancelFuture future
  timeout 1000 (recv commWorld rank 7) >>= expect (Nothing :: Maybe (Char, Status))
  request <- issend commWorld rank 7 'x'
  timeout 1000 (waitall [request]) >>= expect Nothing
  recv commWorld rank 7 >>= expect 'x' . fst
  waitall [request] >>= expect 1 . length

-- The receive is served by a thread that could not run if it blocked the whole rank.
threads :: Int -> IO ()
threads size = do
  rank <- commRank commWorld
  _ <- forkIO (threadDelay 20000 >> send commWorld ((rank + 1) `mod` toRank size) 3 "late")
  recv commWorld anySource 3 >>= expect "late" . fst

collectives :: Int -> IO ()
collectives size = do
  rank <- commRank commWorld
  let me = fromRank rank :: Int
      everyone = [0 .. size - 1]
  forM_ (map toRank everyone) $ \root -> do
    if rank == root then bcastSend commWorld root (show root) else bcastRecv commWorld root >>= expect (show root)
    (if rank == root then scatterSend commWorld root everyone else scatterRecv commWorld root) >>= expect me
    if rank == root then gatherRecv commWorld root me >>= expect everyone else gatherSend commWorld root me
    reduce commWorld root (++) [me] >>= expect (everyone <$ guard (rank == root))
  allgather commWorld me >>= expect everyone
  allreduce commWorld (++) [me] >>= expect everyone
  alltoall commWorld [(me, to) | to <- everyone] >>= expect [(from, me) | from <- everyone]
  half <- commSplit commWorld (me `mod` 2) (negate me)
  let fellows = reverse [other | other <- everyone, even (other - me)]
  allgather half me >>= expect fellows
  place <- commRank half
  expect me (fellows !! fromRank place)
  send half 0 0 me
  when (place == 0) $ forM fellows (\_ -> recv half anySource 0) >>= \got ->
    expect (sort (zip fellows [0 ..])) (sort [(from, status_source status) | (from, status) <- got])

mistakes :: Int -> IO ()
mistakes size = do
  rank <- commRank commWorld
  send commWorld rank 0 [size]
  refused "type [Int], where Maybe Double was expected" (recv commWorld rank 0 :: IO (Maybe Double, Status))
  box <- newMVar 'x'
  refused "holds an MVar" (send commWorld 0 0 (Just box))
  refused "holds an MVar" (sendLazy commWorld 0 0 (readMVar box))
  refused "holds an IORef" (newIORef size >>= send commWorld 0 0)
  refused ("there is no rank " ++ show size) (send commWorld (toRank size) 0 ())
  refused "a tag cannot be negative" (send commWorld 0 anyTag ())
  refused "an item for each" (alltoall commWorld (repeat ()))
  refused "not for the root" (bcastRecv commWorld rank :: IO ())
  passRound send "still working" >>= expect "still working"

main :: IO ()
main = mpiWorld $ \size rank -> getArgs >>= mapM_ (\name -> do
  let Just scenario = lookup name scenarios
  scenario size
  barrier commWorld
  when (rank == 0) (putStrLn name))
  where
    scenarios =
      [ ("values", values), ("graphs", graphs), ("laziness", laziness), ("matching", matching), ("threads", threads)
      , ("collectives", collectives), ("mistakes", mistakes) ]
