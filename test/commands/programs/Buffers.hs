{-# LANGUAGE OverloadedStrings #-}
-- Three ranks use each call of the Fast interface. Rank 0 prints what all of them got.
import Control.Exception
import Control.Monad
import Control.Parallel.MPI.Fast
import qualified Control.Parallel.MPI.Simple as Simple
import Data.Array.Storable
import Data.ByteString (ByteString)
import Foreign (FunPtr, Ptr, peek, poke)
import Foreign.C.Types

type Combiner = Ptr Int -> Ptr Int -> Ptr CInt -> Ptr Datatype -> IO ()

foreign import ccall "wrapper" wrap :: Combiner -> IO (FunPtr Combiner)

array :: MArray StorableArray e IO => [e] -> IO (StorableArray Int e)
array elements = newListArray (1, length elements) elements

main :: IO ()
main = mpiWorld $ \size rank -> do
  let me = fromRank rank :: Int
      report :: Show a => String -> a -> IO ()
      report name x = Simple.allgather commWorld (show x) >>= when (me == 0) . putStrLn . unwords . (name :)
      into :: Int -> (StorableArray Int Int -> IO r) -> IO [Int]
      into count receive = array (replicate count 0) >>= \a -> receive a >> getElems a
      next = toRank ((me + 1) `mod` size)
  own <- array [10 * me, 10 * me + 1, 10 * me + 2]
  counts <- array [1, 0, 2 :: CInt]
  offsets <- array [2, 0, 0 :: CInt]
  into 3 (\a -> sequence [irecv commWorld anySource 1 a, isend commWorld next 1 own] >>= array >>= \requests ->
    newArray_ (1, 2) >>= waitall requests) >>= report "ring"
  started <- isend commWorld next 2 ("hi" :: ByteString)
  intoNewBS (2 :: Int) (recv commWorld anySource 2) >>= report "bytes" . fmap status_source
  _ <- wait started
  (if me == 1 then 2.5 <$ bcastSend commWorld 1 (2.5 :: Double) else intoNewVal_ (bcastRecv commWorld 1))
    >>= \x -> report "bcast" (x :: Double)
  into 1 (if me == 2 then scatterSend commWorld 2 own else scatterRecv commWorld 2) >>= report "scatter"
  into 2 (if me == 1 then scattervSend commWorld 1 own counts offsets else scattervRecv commWorld 1) >>= report "scatterv"
  into 3 (if me == 0 then gatherRecv commWorld 0 (me + 5) else const (gatherSend commWorld 0 (me + 5))) >>= report "gather"
  into 3 (allgather commWorld me) >>= report "allgather"
  into 3 (alltoall commWorld own 1 1) >>= report "alltoall"
  into 3 (allreduce commWorld sumOp own) >>= report "allreduce"
  into 3 (if me == 1 then reduceRecv commWorld 1 maxOp own else const (reduceSend commWorld 1 maxOp own)) >>= report "reduce"
  into 2 (reduceScatter commWorld bxorOp counts own) >>= report "reduceScatter"
  digits <- wrap (\lower higher _ _ -> (\a b -> read (show a ++ show b)) <$> peek lower <*> peek higher >>= poke higher)
  joined <- opCreate False digits
  array [me + 1] >>= into 1 . allreduce commWorld joined >>= report "opCreate"
  unmet <- irecv commWorld anySource 3 own
  test unmet >>= report "unmet"
  cancel unmet >> wait unmet >>= report "cancelled" . status_tag
  let poll request = test request >>= maybe (poll request) return
  into 1 (\a -> irecv commWorld anySource 4 a >>= \request -> Simple.barrier commWorld >> send commWorld next 4 me >> poll request)
    >>= report "polled"
  world <- commGroup commWorld
  reversed <- commSplit commWorld 0 (negate me)
  let ends = groupIncl world [2, 0]
  report "groups" (groupTranslateRanks ends [0, 1] world, groupSize (groupExcl world [1]), max (-1) (groupRank ends))
  commCompare commWorld reversed >>= report "compared"
  outcome <- try (into 2 (allgather commWorld me))
  when (me == 0) (putStrLn (either mpiErrorString show outcome))
