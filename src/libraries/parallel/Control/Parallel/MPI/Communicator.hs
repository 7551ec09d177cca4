-- | Groups of ranks, and messages within one.
module Control.Parallel.MPI.Communicator
  ( Comm (..), commWorld, commSelf, censusComm, newContext, member
  , Rank (..), Tag (..), anySource, anyTag, unitTag, toRank, fromRank, toTag, fromTag
  , receiveLetter
  ) where

import Control.Exception (mask_, onException)
import Control.Parallel.MPI.Post
import Data.IORef
import Data.Ix (Ix)
import GHC.IO (unsafePerformIO)

data Comm = Comm
  { commContext :: !Int  -- ^ Even, and no other communicator's.
  , memberCount :: !Int
  , ownIndex :: !Int
  , jobRankOf :: Int -> Int
  }

instance Eq Comm where
  a == b = commContext a == commContext b

commWorld, commSelf, censusComm :: Comm
commWorld = Comm 0 jobSize jobRank id
commSelf = Comm 2 1 0 (const jobRank)
censusComm = commWorld { commContext = 4 }

contextsMade :: IORef Int
contextsMade = unsafePerformIO (newIORef 0)
{-# NOINLINE contextsMade #-}

-- | One that no rank has made before.
newContext :: IO Int
newContext = atomicModifyIORef' contextsMade (\made -> (made + 1, 6 + 2 * (made * jobSize + jobRank)))

newtype Rank = Rank Int
  deriving (Eq, Ord, Enum, Num, Real, Integral, Ix)

newtype Tag = Tag Int
  deriving (Eq, Ord, Enum, Num, Real, Integral, Ix)

instance Show Rank where
  showsPrec outer (Rank n) = showsPrec outer n

instance Show Tag where
  showsPrec outer (Tag n) = showsPrec outer n

anySource :: Rank
anySource = Rank (-2)

anyTag, unitTag :: Tag
anyTag = Tag (-1)
unitTag = toTag ()

toRank :: Enum a => a -> Rank
toRank = Rank . fromEnum

fromRank :: Enum a => Rank -> a
fromRank (Rank n) = toEnum n

toTag :: Enum a => a -> Tag
toTag = Tag . fromEnum

fromTag :: Enum a => Tag -> a
fromTag (Tag n) = toEnum n

-- | Its index, for the call with this name.
member :: String -> Comm -> Rank -> IO Int
member call comm (Rank n)
  | n >= 0 && n < memberCount comm = return n
  | otherwise = failIn call ("there is no rank " ++ show n ++ " in a communicator of " ++ show (memberCount comm))

-- | An exception that interrupts it loses no message.
receiveLetter :: String -> Envelope -> IO Letter
receiveLetter call envelope = mask_ $ do
  pending <- postReceive call envelope
  awaitLetter pending `onException` cancelReceive pending
