-- | Messages between ranks, with the names and types of the haskell-mpi package. Any value that holds nothing mutable
-- can be sent, with no instance to write. A call that waits blocks only its own thread.
module Control.Parallel.MPI.Simple
  ( -- * The job
    mpi, mpiWorld, abort, wtime, MPIError (..)
    -- * Communicators, ranks and tags
  , Comm, commWorld, commSelf, commSize, commRank, commSplit
  , Rank, anySource, toRank, fromRank, Tag, anyTag, unitTag, toTag, fromTag, Status (..)
    -- * From one rank to another
  , send, ssend, rsend, sendLazy, recv, sendBS, recvBS
  , Request, isend, issend, isendBS, waitall
  , Future, recvFuture, waitFuture, pollFuture, getFutureStatus, cancelFuture
    -- * Among all members
  , barrier, bcastSend, bcastRecv, scatterSend, scatterRecv, gatherSend, gatherRecv, allgather, alltoall
  , reduce, allreduce
  ) where

import Control.Monad (when)
import Control.Parallel.MPI.Collective
import Control.Parallel.MPI.Communicator
import Control.Parallel.MPI.Post
import Data.Int (Int32)
import Data.Typeable (Typeable)
import GHC.Clock (getMonotonicTime)
import GHC.TopHandler (flushStdHandles)

-- | The runtime has joined the job before @main@ starts, and leaves it after.
mpi :: IO () -> IO ()
mpi action = action

-- | The action is given the number of ranks, and this one.
mpiWorld :: (Int -> Rank -> IO ()) -> IO ()
mpiWorld action = action jobSize (Rank jobRank)

-- | Ends every rank of the job with this status. The profile is still written.
abort :: Comm -> Int -> IO ()
abort _ status = flushStdHandles >> abortJob (status `mod` 256)

-- | Seconds since some time in the past.
wtime :: IO Double
wtime = getMonotonicTime

commSize :: Comm -> IO Int
commSize comm = return $! memberCount comm

commRank :: Comm -> IO Rank
commRank comm = return $! Rank (ownIndex comm)

data Status = Status { status_source :: Rank, status_tag :: Tag, status_error :: Int32 }
  deriving (Eq, Ord, Show)

statusOf :: Letter -> IO Status
statusOf (Letter from label _ _) = return (Status (Rank from) (Tag label) 0)

requireTag :: String -> Tag -> IO ()
requireTag call label = when (label < 0) (failIn call ("a tag cannot be negative, but this is " ++ show label))

data Request = Request (Pending ()) Status

start :: Typeable a => String -> Mode -> Comm -> Rank -> Tag -> a -> IO Request
start call mode comm to label@(Tag number) value = do
  index <- member call comm to
  requireTag call label
  letter <- writeLetter (ownIndex comm) number value
  pending <- postSend call (Envelope (jobRankOf comm index) (commContext comm) number) mode letter
  Request pending <$> statusOf letter

waitall :: [Request] -> IO [Status]
waitall = mapM (\(Request pending status) -> status <$ awaitSend pending)

sendAs :: Typeable a => String -> Mode -> Comm -> Rank -> Tag -> a -> IO ()
sendAs call mode comm to label value = start call mode comm to label value >>= \(Request pending _) -> awaitSend pending

-- | The sender evaluates all the data in the value. 'ssend' returns only once a receive has met the message.
send, ssend, rsend, sendBS :: Typeable a => Comm -> Rank -> Tag -> a -> IO ()
send = sendAs "send" Standard
ssend = sendAs "ssend" Synchronous
rsend = sendAs "rsend" Standard
sendBS = sendAs "sendBS" Standard

-- | Evaluates nothing: the receiver gets a copy of each thunk.
sendLazy :: Typeable a => Comm -> Rank -> Tag -> a -> IO ()
sendLazy = sendAs "sendLazy" Lazy

isend, issend, isendBS :: Typeable a => Comm -> Rank -> Tag -> a -> IO Request
isend = start "isend" Standard
issend = start "issend" Synchronous
isendBS = start "isendBS" Standard

wantedFrom :: String -> Comm -> Rank -> Tag -> IO Envelope
wantedFrom call comm from label = do
  source <- if from == anySource then return (fromRank from) else jobRankOf comm <$> member call comm from
  when (label /= anyTag) (requireTag call label)
  return (Envelope source (commContext comm) (fromTag label))

recv, recvBS :: Typeable a => Comm -> Rank -> Tag -> IO (a, Status)
recv comm from label = do
  letter <- wantedFrom "recv" comm from label >>= receiveLetter "recv"
  (,) <$> openLetter "recv" letter <*> statusOf letter
recvBS = recv

data Future a = Future (Pending Letter) (Letter -> IO a)

recvFuture :: Typeable a => Comm -> Rank -> Tag -> IO (Future a)
recvFuture comm from label = do
  pending <- wantedFrom "recvFuture" comm from label >>= postReceive "recvFuture"
  return (Future pending (openLetter "recvFuture"))

waitFuture :: Future a -> IO a
waitFuture (Future pending open) = awaitLetter pending >>= open

pollFuture :: Future a -> IO (Maybe a)
pollFuture (Future pending open) = pollLetter pending >>= traverse open

-- | It waits for the message.
getFutureStatus :: Future a -> IO Status
getFutureStatus (Future pending _) = awaitLetter pending >>= statusOf

cancelFuture :: Future a -> IO ()
cancelFuture (Future pending _) = cancelReceive pending
