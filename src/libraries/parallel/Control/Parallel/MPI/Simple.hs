-- | Messages between ranks, with the names and types of the haskell-mpi package. Any value that holds nothing mutable
-- can be sent, with no instance to write. A call that waits blocks only its own thread.
module Control.Parallel.MPI.Simple
  ( -- * The job
    module Control.Parallel.MPI.Job, MPIError (..)
    -- * Communicators, ranks and tags
  , Comm, commWorld, commSelf, commSize, commRank, commSplit, commFree, module Control.Parallel.MPI.Group
  , Rank, rankId, anySource, toRank, fromRank, Tag, anyTag, unitTag, toTag, fromTag, Status (..)
    -- * From one rank to another
  , send, ssend, rsend, sendLazy, recv, sendBS, recvBS
  , Request, isend, issend, isendBS, wait, waitall, test, cancel, requestNull
  , Future, recvFuture, waitFuture, pollFuture, getFutureStatus, cancelFuture
    -- * Among all members
  , barrier, bcastSend, bcastRecv, scatterSend, scatterRecv, gatherSend, gatherRecv, allgather, alltoall
  , reduce, allreduce
  ) where

import Control.Monad (when)
import Control.Parallel.MPI.Collective
import Control.Parallel.MPI.Communicator
import Control.Parallel.MPI.Group
import Control.Parallel.MPI.Job hiding (init)
import Control.Parallel.MPI.Post
import Control.Parallel.MPI.Request
import Data.Typeable (Typeable)
import Foreign.C.Types (CInt)

commSize :: Comm -> IO Int
commSize comm = return $! memberCount comm

commRank :: Comm -> IO Rank
commRank comm = return $! Rank (ownIndex comm)

-- | A communicator is collected as any value is.
commFree :: Comm -> IO ()
commFree _ = return ()

rankId :: Rank -> CInt
rankId = fromRank

statusOf :: Letter -> IO Status
statusOf (Letter from label _ _) = return (Status (Rank from) (Tag label) 0)

requireTag :: String -> Tag -> IO ()
requireTag call label = when (label < 0) (failIn call ("a tag cannot be negative, but this is " ++ show label))

post :: Typeable a => String -> Mode -> Comm -> Rank -> Tag -> a -> IO (Pending ())
post call mode comm to label@(Tag number) value = do
  index <- member call comm to
  requireTag call label
  letter <- writeLetter (ownIndex comm) number value
  postSend call (Envelope (jobRankOf comm index) (commContext comm) number) mode letter

start :: Typeable a => String -> Mode -> Comm -> Rank -> Tag -> a -> IO Request
start call mode comm to label value = post call mode comm to label value >>= \pending ->
  newRequest (Call (hasEnded pending) (Status (Rank (ownIndex comm)) label 0 <$ awaitSend pending) (return False))

waitall :: [Request] -> IO [Status]
waitall = mapM wait

sendAs :: Typeable a => String -> Mode -> Comm -> Rank -> Tag -> a -> IO ()
sendAs call mode comm to label value = post call mode comm to label value >>= awaitSend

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
