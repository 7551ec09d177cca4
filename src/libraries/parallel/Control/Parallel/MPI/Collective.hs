-- | The calls that all members of a communicator make together. Each is some letters in a context of their own.
module Control.Parallel.MPI.Collective
  ( barrier, bcastSend, bcastRecv, scatterSend, scatterRecv, gatherSend, gatherRecv, allgather, alltoall
  , reduce, allreduce, commSplit, meetForCensus
  ) where

import Control.Monad
import Control.Parallel.MPI.Communicator
import Control.Parallel.MPI.Post
import Data.Array.Unboxed (UArray, listArray, (!))
import Data.Bits ((.&.))
import Data.List (sort)
import Data.Typeable (Typeable)

-- | It is the letters' tag, so ranks that are in different ones wait for each other. See @envelope.hpp@.
data Operation = Barrier | Bcast | Scatter | Gather | Allgather | Alltoall | Reduce | Allreduce | CommSplit | Census
  deriving Enum

data Call = Call { callName :: String, operation :: Operation, group :: Comm }

envelopeFor :: Call -> Int -> Envelope
envelopeFor (Call _ which comm) other = Envelope (jobRankOf comm other) (commContext comm + 1) (fromEnum which)

letterOf :: Typeable a => Call -> a -> IO Letter
letterOf call = writeLetter (ownIndex (group call)) 0

passTo :: Call -> [(Int, Letter)] -> IO ()
passTo call letters = mapM start letters >>= mapM_ awaitSend
  where
    start (other, letter) = postSend (callName call) (envelopeFor call other) Standard letter

sendTo :: Typeable a => Call -> [(Int, a)] -> IO ()
sendTo call values = mapM (traverse (letterOf call)) values >>= passTo call

receiveFrom :: Typeable a => Call -> Int -> IO a
receiveFrom call other = receiveLetter (callName call) (envelopeFor call other) >>= openLetter (callName call)

-- | A member's place in a binomial tree with 0 at the top. The members below it come next after it.
parentOf :: Int -> Int
parentOf index = index .&. (index - 1)

childrenOf :: Comm -> Int -> [Int]
childrenOf comm index = [index + bit | bit <- takeWhile isBelow (iterate (* 2) 1)]
  where
    isBelow bit = index .&. bit == 0 && index + bit < memberCount comm

-- | Down a tree from the root, which alone has a value.
spread :: Typeable a => Call -> Int -> Maybe a -> IO a
spread call@(Call name _ comm) root given = do
  let turned = (ownIndex comm - root) `mod` memberCount comm
      unturned index = (index + root) `mod` memberCount comm
  letter <- case given of
    Just value -> evaluateDeeply value >> letterOf call value
    Nothing -> receiveLetter name (envelopeFor call (unturned (parentOf turned)))
  passTo call [(unturned child, letter) | child <- reverse (childrenOf comm turned)]
  openLetter name letter

-- | Up a tree, in the order of the ranks. Member 0 gets the result.
combine :: Typeable a => Call -> (a -> a -> a) -> a -> IO (Maybe a)
combine call@(Call _ _ comm) operator value = do
  let absorb so child = receiveFrom call child >>= \theirs -> return $! operator so theirs
  total <- foldM absorb value (childrenOf comm (ownIndex comm))
  if ownIndex comm == 0
    then Just total <$ evaluateDeeply total
    else Nothing <$ sendTo call [(parentOf (ownIndex comm), total)]

-- | From every member, with this one's own item in its place.
collect :: Typeable a => Call -> a -> IO [a]
collect call@(Call _ _ comm) own = evaluateDeeply own >> mapM itemOf [0 .. memberCount comm - 1]
  where
    itemOf other = if other == ownIndex comm then return own else receiveFrom call other

-- | An item to each member. Gives this one's own, and a wait for the others to have gone.
deal :: Typeable a => Call -> [a] -> IO (a, IO ())
deal call@(Call name _ comm) items = do
  let count = length (take (memberCount comm + 1) items)
      has = if count > memberCount comm then "more" else show count
      start (other, item) = letterOf call item >>= postSend name (envelopeFor call other) Standard
  when (count /= memberCount comm) $
    failIn name ("the list needs an item for each of " ++ show (memberCount comm) ++ " ranks, but has " ++ has)
  evaluateDeeply items
  pending <- mapM start [addressed | addressed@(other, _) <- zip [0 ..] items, other /= ownIndex comm]
  return (items !! ownIndex comm, mapM_ awaitSend pending)

data Role = Root | Other
  deriving Eq

-- | The root's index, if this rank may make the call.
rootFor :: Role -> Call -> Rank -> IO Int
rootFor role (Call name _ comm) root = do
  index <- member name comm root
  when (role == Root && index /= ownIndex comm) $
    failIn name ("only the root, rank " ++ show index ++ ", may call this, not rank " ++ show (ownIndex comm))
  when (role == Other && index == ownIndex comm) $
    failIn name ("this is for the other ranks, not for the root, rank " ++ show index)
  return index

meet :: Call -> IO ()
meet call = combine call const () >>= spread call 0

barrier :: Comm -> IO ()
barrier = meet . Call "barrier" Barrier

meetForCensus :: IO ()
meetForCensus = meet (Call "census" Census censusComm)

bcastSend :: Typeable a => Comm -> Rank -> a -> IO ()
bcastSend comm root value = rootFor Root call root >>= \index -> void (spread call index (Just value))
  where
    call = Call "bcastSend" Bcast comm

bcastRecv :: Typeable a => Comm -> Rank -> IO a
bcastRecv comm root = rootFor Other call root >>= \index -> spread call index Nothing
  where
    call = Call "bcastRecv" Bcast comm

scatterSend :: Typeable a => Comm -> Rank -> [a] -> IO a
scatterSend comm root items = rootFor Root call root >> deal call items >>= \(own, wait) -> own <$ wait
  where
    call = Call "scatterSend" Scatter comm

scatterRecv :: Typeable a => Comm -> Rank -> IO a
scatterRecv comm root = rootFor Other call root >>= receiveFrom call
  where
    call = Call "scatterRecv" Scatter comm

gatherSend :: Typeable a => Comm -> Rank -> a -> IO ()
gatherSend comm root value = rootFor Other call root >>= \index -> sendTo call [(index, value)]
  where
    call = Call "gatherSend" Gather comm

gatherRecv :: Typeable a => Comm -> Rank -> a -> IO [a]
gatherRecv comm root own = rootFor Root call root >> collect call own
  where
    call = Call "gatherRecv" Gather comm

gatherEverywhere :: Typeable a => Call -> a -> IO [a]
gatherEverywhere call value
  | ownIndex (group call) == 0 = collect call value >>= spread call 0 . Just
  | otherwise = sendTo call [(0, value)] >> spread call 0 Nothing

allgather :: Typeable a => Comm -> a -> IO [a]
allgather = gatherEverywhere . Call "allgather" Allgather

alltoall :: Typeable a => Comm -> [a] -> IO [a]
alltoall comm items = deal call items >>= \(own, wait) -> collect call own <* wait
  where
    call = Call "alltoall" Alltoall comm

-- | The values of all ranks combined in their order, so the operator must be associative but need not commute. Only the
-- root gets the result.
reduce :: Typeable a => Comm -> Rank -> (a -> a -> a) -> a -> IO (Maybe a)
reduce comm root operator value = do
  index <- member "reduce" comm root
  result <- combine call operator value
  case result of
    Just total | index /= 0 -> Nothing <$ sendTo call [(index, total)]
    Nothing | index == ownIndex comm -> Just <$> receiveFrom call 0
    _ -> return result
  where
    call = Call "reduce" Reduce comm

allreduce :: Typeable a => Comm -> (a -> a -> a) -> a -> IO a
allreduce comm operator value = combine call operator value >>= spread call 0
  where
    call = Call "allreduce" Allreduce comm

-- | Given a colour and a key: the members with the same colour, in the order of their keys and then of their ranks.
commSplit :: Comm -> Int -> Int -> IO Comm
commSplit comm colour key = do
  offered <- newContext
  offers <- gatherEverywhere (Call "commSplit" CommSplit comm) (colour, key, offered)
  let fellows = sort [(k, index, fresh) | (index, (c, k, fresh)) <- zip [0 ..] offers, c == colour]
      !table = listArray (0, length fellows - 1) [jobRankOf comm index | (_, index, _) <- fellows] :: UArray Int Int
      place = length (takeWhile (\(_, index, _) -> index /= ownIndex comm) fellows)
  return $! Comm (minimum [fresh | (_, _, fresh) <- fellows]) (length fellows) place (table !)
