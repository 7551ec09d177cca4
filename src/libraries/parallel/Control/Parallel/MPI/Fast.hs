-- | The interface of the haskell-mpi package for arrays and other buffers. A message is a copy of a buffer's bytes,
-- which goes as those of "Control.Parallel.MPI.Simple" do.
module Control.Parallel.MPI.Fast
  ( module Control.Parallel.MPI.Base, module Data.Word, Repr (..), SendFrom (..), RecvInto (..)
  , intoNewArray, intoNewArray_, intoNewVal, intoNewVal_, intoNewBS, intoNewBS_
    -- * From one rank to another
  , send, ssend, rsend, recv, isend, issend, irecv, isendPtr, issendPtr, irecvPtr, waitall
    -- * Among all members
  , bcastSend, bcastRecv, scatterSend, scatterRecv, scattervSend, scattervRecv, gatherSend, gatherRecv, gathervSend
  , gathervRecv, allgather, allgatherv, alltoall, alltoallv, reduceSend, reduceRecv, allreduce, reduceScatterBlock
  , reduceScatter, opCreate, opFree
  ) where

import Control.Monad (forM_, void, when, zipWithM_, (>=>))
import Control.Parallel.MPI.Base
import Control.Parallel.MPI.Buffer
import Control.Parallel.MPI.Post (failIn)
import Control.Parallel.MPI.Request (Call (..), newRequest)
import qualified Control.Parallel.MPI.Simple as Simple
import Data.Array.Storable
import Data.ByteString (ByteString)
import qualified Data.ByteString as B
import Data.ByteString.Internal (unsafeCreate)
import Data.ByteString.Unsafe (unsafeUseAsCString)
import Data.Maybe (isJust)
import Data.Word
import Foreign hiding (newArray, void)
import Foreign.C.Types

intoNewArray :: (Ix i, MArray a e m, RecvInto (a i e)) => (i, i) -> (a i e -> m r) -> m (a i e, r)
intoNewArray limits receive = newArray_ limits >>= \a -> (a,) <$> receive a

intoNewArray_ :: (Ix i, MArray a e m, RecvInto (a i e)) => (i, i) -> (a i e -> m r) -> m (a i e)
intoNewArray_ limits = fmap fst . intoNewArray limits

intoNewVal :: Storable e => (Ptr e -> IO r) -> IO (e, r)
intoNewVal receive = alloca (\place -> receive place >>= \result -> (, result) <$> peek place)

intoNewVal_ :: Storable e => (Ptr e -> IO r) -> IO e
intoNewVal_ = fmap fst . intoNewVal

intoNewBS :: Integral n => n -> ((Ptr CChar, Int) -> IO r) -> IO (ByteString, r)
intoNewBS size receive = allocaBytes count $ \start ->
  receive (start, count) >>= \result -> (, result) <$> B.packCStringLen (start, count)
  where count = fromIntegral size

intoNewBS_ :: Integral n => n -> ((Ptr CChar, Int) -> IO r) -> IO ByteString
intoNewBS_ size = fmap fst . intoNewBS size

-- Between buffers and messages. Offsets and counts are in elements.

contents :: SendFrom v => v -> IO ByteString
contents v = sendFrom v (\start count datatype -> B.packCStringLen (start, fromIntegral count * typeSize datatype))

slices :: SendFrom v => String -> v -> [(Int, Int)] -> IO [ByteString]
slices call v parts = sendFrom v $ \start count datatype -> flip mapM parts $ \(offset, wanted) -> do
  when (offset < 0 || wanted < 0 || offset + wanted > fromIntegral count) (failIn call "a part lies outside the buffer")
  B.packCStringLen (start `plusPtr` (offset * typeSize datatype), wanted * typeSize datatype)

storeAt :: RecvInto v => String -> v -> [(Int, ByteString)] -> IO ()
storeAt call v parts = recvInto v $ \start count datatype -> forM_ parts $ \(offset, bytes) -> do
  let room = (fromIntegral count - offset) * typeSize datatype
  when (offset < 0 || B.length bytes > room) $
    failIn call ("a message of " ++ show (B.length bytes) ++ " bytes does not fit in " ++ show room)
  unsafeUseAsCString bytes (\source -> copyBytes (start `plusPtr` (offset * typeSize datatype)) source (B.length bytes))

store :: RecvInto v => String -> v -> ByteString -> IO ()
store call v bytes = storeAt call v [(0, bytes)]

numbers :: StorableArray Int CInt -> IO [Int]
numbers = fmap (map fromIntegral) . getElems

-- | One part of this many elements for each member, one after another.
evenParts :: Comm -> Int -> IO [(Int, Int)]
evenParts comm count = (\size -> [(i * count, count) | i <- [0 .. size - 1]]) <$> commSize comm

capacityOf :: RecvInto v => v -> IO Int
capacityOf v = recvInto v (\_ count _ -> return (fromIntegral count))

send, ssend, rsend :: SendFrom v => Comm -> Rank -> Tag -> v -> IO ()
send comm to tag = contents >=> Simple.send comm to tag
ssend comm to tag = contents >=> Simple.ssend comm to tag
rsend comm to tag = contents >=> Simple.rsend comm to tag

recv :: RecvInto v => Comm -> Rank -> Tag -> v -> IO Status
recv comm from tag v = Simple.recv comm from tag >>= \(bytes, status) -> status <$ store "recv" v bytes

waitall :: StorableArray Int Request -> StorableArray Int Status -> IO ()
waitall requests statuses = do
  places <- range <$> getBounds statuses
  getElems requests >>= mapM wait >>= zipWithM_ (writeArray statuses) places

isend, issend :: SendFrom v => Comm -> Rank -> Tag -> v -> IO Request
isend comm to tag = contents >=> Simple.isend comm to tag
issend comm to tag = contents >=> Simple.issend comm to tag

irecv :: (Storable e, Ix i, Repr e) => Comm -> Rank -> Tag -> StorableArray i e -> IO Request
irecv comm from tag a = Simple.recvFuture comm from tag >>= \future ->
  let hasArrived = isJust <$> Simple.pollFuture future
   in newRequest Call
        { isOver = hasArrived
        , finish = Simple.waitFuture future >>= store "irecv" a >> Simple.getFutureStatus future
        , callOff = Simple.cancelFuture future >> not <$> hasArrived
        }

isendPtr, issendPtr :: SendFrom v => Comm -> Rank -> Tag -> Ptr Request -> v -> IO ()
isendPtr comm to tag place = isend comm to tag >=> poke place
issendPtr comm to tag place = issend comm to tag >=> poke place

irecvPtr :: (Storable e, Ix i, Repr e) => Comm -> Rank -> Tag -> Ptr Request -> StorableArray i e -> IO ()
irecvPtr comm from tag place = irecv comm from tag >=> poke place

bcastSend, gatherSend, gathervSend :: SendFrom v => Comm -> Rank -> v -> IO ()
bcastSend comm root = contents >=> Simple.bcastSend comm root
gatherSend comm root = contents >=> Simple.gatherSend comm root
gathervSend = gatherSend

bcastRecv, scatterRecv, scattervRecv :: RecvInto v => Comm -> Rank -> v -> IO ()
bcastRecv comm root v = Simple.bcastRecv comm root >>= store "bcastRecv" v
scatterRecv comm root v = Simple.scatterRecv comm root >>= store "scatterRecv" v
scattervRecv = scatterRecv

scatterSend, gatherRecv :: (SendFrom v, RecvInto w) => Comm -> Rank -> v -> w -> IO ()
scatterSend comm root whole own =
  capacityOf own >>= evenParts comm >>= slices "scatterSend" whole >>= Simple.scatterSend comm root
    >>= store "scatterSend" own
gatherRecv comm root own whole = contents own >>= Simple.gatherRecv comm root >>= store "gatherRecv" whole . B.concat

-- | The two arrays have each member's count and offset.
scattervSend, gathervRecv
  :: (SendFrom v, RecvInto w) => Comm -> Rank -> v -> StorableArray Int CInt -> StorableArray Int CInt -> w -> IO ()
scattervSend comm root whole counts offsets own =
  (zip <$> numbers offsets <*> numbers counts) >>= slices "scattervSend" whole >>= Simple.scatterSend comm root
    >>= store "scattervSend" own
gathervRecv comm root own _ offsets whole =
  (zip <$> numbers offsets <*> (contents own >>= Simple.gatherRecv comm root)) >>= storeAt "gathervRecv" whole

allgather :: (SendFrom v, RecvInto w) => Comm -> v -> w -> IO ()
allgather comm own whole = contents own >>= Simple.allgather comm >>= store "allgather" whole . B.concat

allgatherv :: (SendFrom v, RecvInto w) => Comm -> v -> StorableArray Int CInt -> StorableArray Int CInt -> w -> IO ()
allgatherv comm own _ offsets whole =
  (zip <$> numbers offsets <*> (contents own >>= Simple.allgather comm)) >>= storeAt "allgatherv" whole

-- | The numbers say how many elements go to each member, and how many come from each.
alltoall :: (SendFrom v, RecvInto w) => Comm -> v -> Int -> Int -> w -> IO ()
alltoall comm outgoing count room incoming = do
  parts <- evenParts comm count >>= slices "alltoall" outgoing >>= Simple.alltoall comm
  storeAt "alltoall" incoming (zip [0, room ..] parts)

alltoallv
  :: (SendFrom v, RecvInto w)
  => Comm -> v -> StorableArray Int CInt -> StorableArray Int CInt -> StorableArray Int CInt -> StorableArray Int CInt
  -> w -> IO ()
alltoallv comm outgoing counts offsets _ places incoming = do
  parts <- (zip <$> numbers offsets <*> numbers counts) >>= slices "alltoallv" outgoing >>= Simple.alltoall comm
  numbers places >>= storeAt "alltoallv" incoming . (`zip` parts)

-- | Gives the reduction the operation on two messages, and this member's.
reducing
  :: SendFrom v => String -> Operation -> v -> ((ByteString -> ByteString -> ByteString) -> ByteString -> IO a) -> IO a
reducing call which v reduction = do
  Datatype size meaning <- sendFrom v (\_ _ datatype -> return datatype)
  combine <- maybe (failIn call "the operation is not one for this type") return (combination which meaning)
  let both a b = unsafeCreate (B.length a) $ \target -> do
        when (B.length a /= B.length b) (failIn call "the members' buffers differ in size")
        unsafeUseAsCString b (\source -> copyBytes target (castPtr source) (B.length a))
        unsafeUseAsCString a (\source -> combine (B.length a `quot` size) (castPtr source) (castPtr target))
  contents v >>= reduction both

reduceSend :: SendFrom v => Comm -> Rank -> Operation -> v -> IO ()
reduceSend comm root which v = void (reducing "reduceSend" which v (Simple.reduce comm root))

reduceRecv :: (SendFrom v, RecvInto v) => Comm -> Rank -> Operation -> v -> v -> IO ()
reduceRecv comm root which v result =
  reducing "reduceRecv" which v (Simple.reduce comm root) >>= mapM_ (store "reduceRecv" result)

allreduce :: (SendFrom v, RecvInto v) => Comm -> Operation -> v -> v -> IO ()
allreduce comm which v result = reducing "allreduce" which v (Simple.allreduce comm) >>= store "allreduce" result

reduceScatterBlock :: (SendFrom v, RecvInto v) => Comm -> Operation -> Int -> v -> v -> IO ()
reduceScatterBlock comm which count = reduceInParts comm which (repeat count)

reduceScatter :: (SendFrom v, RecvInto v) => Comm -> Operation -> StorableArray Int CInt -> v -> v -> IO ()
reduceScatter comm which counts v result = numbers counts >>= \sizes -> reduceInParts comm which sizes v result

reduceInParts :: (SendFrom v, RecvInto v) => Comm -> Operation -> [Int] -> v -> v -> IO ()
reduceInParts comm which counts v result = do
  size <- sendFrom v (\_ _ datatype -> return (typeSize datatype))
  own <- fromRank <$> commRank comm
  whole <- reducing "reduceScatter" which v (Simple.allreduce comm)
  store "reduceScatter" result (B.take (size * counts !! own) (B.drop (size * sum (take own counts)) whole))
