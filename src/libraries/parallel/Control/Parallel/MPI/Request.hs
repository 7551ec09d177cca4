-- | Sends and receives that have been started, and what each tells at its end.
module Control.Parallel.MPI.Request
  ( Status (..), Request, Call (..), newRequest, requestNull, wait, test, cancel, waitPtr, testPtr, cancelPtr
  ) where

import Control.Monad ((>=>))
import Control.Parallel.MPI.Communicator
import Data.IORef
import Data.Int (Int32)
import qualified Data.IntMap as IntMap
import Foreign.Ptr (Ptr, castPtr)
import Foreign.Storable
import System.IO.Unsafe (unsafePerformIO)

data Status = Status { status_source :: Rank, status_tag :: Tag, status_error :: Int32 }
  deriving (Eq, Ord, Show)

instance Storable Status where
  sizeOf _ = 12
  alignment _ = 4
  peek place = Status <$> (toRank <$> field 0) <*> (toTag <$> field 1) <*> field 2
    where field = peekElemOff (castPtr place :: Ptr Int32)
  poke place (Status source tag failure) = field 0 (fromRank source) >> field 1 (fromTag tag) >> field 2 failure
    where field = pokeElemOff (castPtr place :: Ptr Int32)

data Call = Call
  { isOver :: IO Bool
  , finish :: IO Status  -- ^ It waits until the call is over.
  , callOff :: IO Bool  -- ^ Whether it could be.
  }

-- | With a number of its own, and its call until that is finished.
data Request = Request !Int !(IORef (Maybe Call))

instance Eq Request where
  Request a _ == Request b _ = a == b

requestsMade :: IORef Int
requestsMade = unsafePerformIO (newIORef 0)
{-# NOINLINE requestsMade #-}

newRequest :: Call -> IO Request
newRequest call = Request <$> atomicModifyIORef' requestsMade (\made -> (made + 1, made + 1)) <*> newIORef (Just call)

requestNull :: Request
requestNull = Request 0 (unsafePerformIO (newIORef Nothing))
{-# NOINLINE requestNull #-}

-- | The unfinished requests that have been written to memory, which holds only their numbers.
stored :: IORef (IntMap.IntMap Request)
stored = unsafePerformIO (newIORef IntMap.empty)
{-# NOINLINE stored #-}

instance Storable Request where
  sizeOf _ = 8
  alignment _ = 8
  peek place = IntMap.findWithDefault requestNull <$> peek (castPtr place) <*> readIORef stored
  poke place request@(Request number state) = do
    readIORef state >>= mapM_ (\_ -> atomicModifyIORef' stored (\old -> (IntMap.insert number request old, ())))
    poke (castPtr place) number

forget :: Request -> IO ()
forget (Request number state) =
  writeIORef state Nothing >> atomicModifyIORef' stored (\old -> (IntMap.delete number old, ()))

-- | A request that is finished already, or was called off, gives an empty status.
wait :: Request -> IO Status
wait request@(Request _ state) =
  readIORef state >>= maybe (return (Status anySource anyTag 0)) (\call -> finish call <* forget request)

test :: Request -> IO (Maybe Status)
test request@(Request _ state) = do
  over <- readIORef state >>= maybe (return True) isOver
  if over then Just <$> wait request else return Nothing

-- | Only a receive that has met no message can be called off.
cancel :: Request -> IO ()
cancel request@(Request _ state) = do
  isOff <- readIORef state >>= maybe (return False) callOff
  if isOff then forget request else return ()

waitPtr :: Ptr Request -> IO Status
waitPtr = peek >=> wait

testPtr :: Ptr Request -> IO (Maybe Status)
testPtr = peek >=> test

cancelPtr :: Ptr Request -> IO ()
cancelPtr = peek >=> cancel
