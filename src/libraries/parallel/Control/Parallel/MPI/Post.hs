{-# LANGUAGE GADTs, MagicHash, ScopedTypeVariables, UnboxedTuples #-}

-- | Letters between the ranks of the job: what all the calls of "Control.Parallel.MPI.Simple" come down to.
module Control.Parallel.MPI.Post
  ( MPIError (..), failIn, jobRank, jobSize, abortJob, evaluateDeeply
  , Envelope (..), Mode (..), Letter (..), writeLetter, openLetter
  , Pending, hasEnded, postSend, awaitSend, postReceive, awaitLetter, pollLetter, cancelReceive
  ) where

import Control.Concurrent.MVar
import Control.Exception
import Control.Monad (when)
import Data.Typeable
import GHC.Base hiding (foldr)
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes
import GHC.MVar (MVar (..))

newtype MPIError = MPIError { mpiErrorString :: String }
  deriving Eq

instance Show MPIError where
  show = mpiErrorString

instance Exception MPIError

-- | The first argument is the name of the call.
failIn :: String -> String -> IO a
failIn call problem = throwIO (MPIError (call ++ ": " ++ problem))

-- | Among the ranks that run @main@.
jobRank, jobSize :: Int
jobRank = unsafePerformIO (IO (\s -> case jobShape# s of (# s', rank, _, _ #) -> (# s', I# rank #)))
jobSize = unsafePerformIO (IO (\s -> case jobShape# s of (# s', _, size, _ #) -> (# s', I# size #)))
{-# NOINLINE jobRank #-}
{-# NOINLINE jobSize #-}

abortJob :: Int -> IO ()
abortJob (I# status) = IO (\s -> case abortJob# status s of s' -> (# s', () #))

-- | All the data in it, but not what its functions have captured. It ends on a cycle.
evaluateDeeply :: a -> IO ()
evaluateDeeply = walk 1#
  where
    walk :: Int# -> b -> IO ()
    walk isFirst x = evaluate x >>= \value -> IO $ \s -> case unevaluated# value isFirst s of
      (# s', thunks #) -> unIO (each thunks 0#) s'
    each :: Array# b -> Int# -> IO ()
    each thunks i
      | isTrue# (i ==# sizeofArray# thunks) = return ()
      | otherwise = case indexArray# thunks i of
          (# x #)
            | isTrue# (i +# 1# ==# sizeofArray# thunks) -> walk 0# x  -- So that a long list needs no stack.
            | otherwise -> walk 0# x >> each thunks (i +# 1#)

-- | The runtime's side of this is @envelope.hpp@.
data Envelope = Envelope { peer :: !Int, context :: !Int, tag :: !Int }

data Mode = Standard | Synchronous | Lazy
  deriving (Eq, Enum)

-- | The sender is numbered within the communicator.
data Letter = forall a. Letter { sender :: !Int, letterTag :: !Int, letterType :: !Name, _contents :: a }

-- | The type as a person would write it, and on a second line the modules that make that unambiguous.
signature :: TypeRep -> String
signature rep = shows rep ('\n' : homes rep "")
  where
    homes part = case splitTyConApp part of
      (constructor, arguments) -> showString (tyConModule constructor) . showChar ' ' . foldr ((.) . homes) id arguments

writeLetter :: Typeable a => Int -> Int -> a -> IO Letter
writeLetter from label value = encodeName (signature (typeOf value)) >>= \name -> return $! Letter from label name value

openLetter :: forall a. Typeable a => String -> Letter -> IO a
openLetter call (Letter from _ name value) = do
  sent <- decodeName name
  when (sent /= wanted) (failIn call ("rank " ++ show from ++ " sent a value of type " ++ mismatch sent))
  return (unsafeCoerce# value)
  where
    wanted = signature (typeRep (Proxy :: Proxy a))
    plain = takeWhile (/= '\n')
    mismatch sent
      | plain sent == plain wanted = plain sent ++ ", but not that of the module which was expected"
      | otherwise = plain sent ++ ", where " ++ plain wanted ++ " was expected"

-- | A send or a receive that has been started: the call's name, the peer, the envelope, and what is filled at its end.
data Pending a = Pending String !Int !Bytes !(MVar a)

newPending :: String -> Envelope -> Mode -> IO (Pending a)
newPending call (Envelope other channel label) mode = do
  bytes@(Bytes array) <- newBytes 40
  let write i (I# field) = IO (\s -> case writeIntArray# array i field s of s' -> (# s', () #))
  write 0# other >> write 1# channel >> write 2# label >> write 3# (fromEnum mode)
  Pending call other bytes <$> newEmptyMVar

hasEnded :: Pending a -> IO Bool
hasEnded (Pending _ _ _ gate) = not <$> isEmptyMVar gate

-- | Once it is over.
requireSuccess :: Pending a -> String -> IO ()
requireSuccess (Pending call other (Bytes array) _) verb = do
  outcome <- IO (\s -> case readIntArray# array 4# s of (# s', field #) -> (# s', I# field #))
  when (outcome /= 0) $ failIn call $
    if other < 0 || other == jobRank
      then "no rank or thread is left that could " ++ verb ++ " the message"
      else "rank " ++ show other ++ " has ended, and did not " ++ verb ++ " the message that rank " ++ show jobRank
             ++ " waits on"

postSend :: String -> Envelope -> Mode -> Letter -> IO (Pending ())
postSend call envelope mode letter = do
  when (mode /= Lazy) (evaluateDeeply letter)
  pending@(Pending _ _ (Bytes array) (MVar gate)) <- newPending call envelope mode
  let attempt = IO $ \s -> case postSend# array gate letter s of
        (# s', 0#, _ #) -> (# s', pending #)
        (# s', 1#, busy #) -> unIO (evaluate busy >> attempt) s'
        (# s', _, name #) -> unIO (decodeName (Name (unsafeCoerce# name)) >>= failIn call . cannotLeave) s'
  attempt
  where
    cannotLeave what = "the value cannot go to another rank, as it holds " ++ what

awaitSend :: Pending () -> IO ()
awaitSend pending@(Pending _ _ _ gate) = readMVar gate >> requireSuccess pending "receive"

postReceive :: String -> Envelope -> IO (Pending Letter)
postReceive call envelope = do
  pending@(Pending _ _ (Bytes array) (MVar gate)) <- newPending call envelope Standard
  IO (\s -> case postReceive# array gate s of s' -> (# s', pending #))

awaitLetter :: Pending Letter -> IO Letter
awaitLetter pending@(Pending _ _ _ gate) = readMVar gate <* requireSuccess pending "send"

pollLetter :: Pending Letter -> IO (Maybe Letter)
pollLetter pending@(Pending _ _ _ gate) =
  isEmptyMVar gate >>= \isEmpty -> if isEmpty then return Nothing else Just <$> awaitLetter pending

-- | A letter that it has not yet been given stays for the next receive.
cancelReceive :: Pending Letter -> IO ()
cancelReceive (Pending _ _ _ (MVar gate)) = IO (\s -> case cancelReceive# gate s of (# s', _ #) -> (# s', () #))
