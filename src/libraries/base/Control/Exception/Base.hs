{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | "Control.Exception" without its lists of handlers, and with the errors that compiled code raises.
module Control.Exception.Base
  ( SomeException (..), Exception (..), IOException, ArithException (..), ArrayException (..), AssertionFailed (..)
  , SomeAsyncException (..), AsyncException (..), asyncExceptionToException, asyncExceptionFromException
  , NonTermination (..), NestedAtomically (..), BlockedIndefinitelyOnMVar (..), BlockedIndefinitelyOnSTM (..)
  , FixIOException (..), AllocationLimitExceeded (..), CompactionFailed (..), Deadlock (..), ErrorCall (..)
  , NoMethodError (..), PatternMatchFail (..), RecConError (..), RecSelError (..), RecUpdError (..), TypeError (..)
  , throw, throwIO, ioError, throwTo, catch, catchJust, handle, handleJust, try, tryJust, evaluate, mapException
  , mask, mask_, uninterruptibleMask, uninterruptibleMask_, MaskingState (..), getMaskingState, assert
  , bracket, bracket_, bracketOnError, finally, onException
  , patError, recSelError, recConError, noMethodBindingError, typeError
  ) where

import Data.Either
import GHC.Base
import GHC.Conc.Thread (throwTo)
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.Show

catchJust :: Exception e => (e -> Maybe b) -> IO a -> (b -> IO a) -> IO a
catchJust select action handler = catchTraced action $ \thrown trail -> case fromException thrown >>= select of
  Just selected -> handler selected
  Nothing -> rethrow thrown trail

handle :: Exception e => (e -> IO a) -> IO a -> IO a
handle handler action = catch action handler

handleJust :: Exception e => (e -> Maybe b) -> (b -> IO a) -> IO a -> IO a
handleJust select handler action = catchJust select action handler

try :: Exception e => IO a -> IO (Either e a)
try action = catch (fmap Right action) (return . Left)

tryJust :: Exception e => (e -> Maybe b) -> IO a -> IO (Either b a)
tryJust select action = catchJust select (fmap Right action) (return . Left)

mapException :: (Exception e1, Exception e2) => (e1 -> e2) -> a -> a
mapException convert x = unsafePerformIO (evaluate x `catch` (throwIO . convert))

bracket_ :: IO a -> IO b -> IO c -> IO c
bracket_ before after action = bracket before (const after) (const action)

bracketOnError :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracketOnError acquire release use = mask $ \restore -> do
  resource <- acquire
  restore (use resource) `onException` release resource

data NonTermination = NonTermination

instance Show NonTermination where
  show _ = "<<loop>>"

instance Exception NonTermination

data NestedAtomically = NestedAtomically

instance Show NestedAtomically where
  show _ = "Control.Concurrent.STM.atomically was nested"

instance Exception NestedAtomically

newtype PatternMatchFail = PatternMatchFail String

instance Show PatternMatchFail where
  show (PatternMatchFail message) = message

instance Exception PatternMatchFail

newtype RecSelError = RecSelError String

instance Show RecSelError where
  show (RecSelError message) = message

instance Exception RecSelError

newtype RecConError = RecConError String

instance Show RecConError where
  show (RecConError message) = message

instance Exception RecConError

newtype RecUpdError = RecUpdError String

instance Show RecUpdError where
  show (RecUpdError message) = message

instance Exception RecUpdError

newtype NoMethodError = NoMethodError String

instance Show NoMethodError where
  show (NoMethodError message) = message

instance Exception NoMethodError

newtype TypeError = TypeError String

instance Show TypeError where
  show (TypeError message) = message

instance Exception TypeError

-- | The compiler passes each the whole message.
patError, recSelError, recConError, noMethodBindingError, typeError :: Addr# -> a
patError message = raise# (describe PatternMatchFail message)
recSelError message = raise# (describe RecSelError message)
recConError message = raise# (describe RecConError message)
noMethodBindingError message = raise# (describe NoMethodError message)
typeError message = raise# (describe TypeError message)

describe :: Exception e => (String -> e) -> Addr# -> SomeException
describe kind message = toException (kind (unpackCString# message))
