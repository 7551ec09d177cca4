{-# LANGUAGE NoImplicitPrelude #-}

-- | The exceptions of input and output, of the runtime, and of leaving the program.
module GHC.IO.Exception
  ( IOException (..), IOError, IOErrorType (..), ioError, ioException, userError, mkIOError
  , BlockedIndefinitelyOnMVar (..), BlockedIndefinitelyOnSTM (..), Deadlock (..), AllocationLimitExceeded (..)
  , CompactionFailed (..)
  , AssertionFailed (..), assertionException, FixIOException (..), ArrayException (..), ExitCode (..)
  , SomeAsyncException (..), asyncExceptionToException, asyncExceptionFromException, AsyncException (..)
  ) where

import Control.Monad.Fail
import Data.Typeable.Internal (cast)
import GHC.Base
import GHC.Exception
import GHC.IO
import GHC.IO.Errno (CInt)
import GHC.IO.Handle.Parts (Handle, handleName)
import GHC.List
import GHC.Read
import GHC.Show
import GHC.Stack.Types

type IOError = IOException

data IOException = IOError
  { ioe_handle :: Maybe Handle
  , ioe_type :: IOErrorType
  , ioe_location :: String
  , ioe_description :: String
  , ioe_errno :: Maybe CInt
  , ioe_filename :: Maybe FilePath
  }
  deriving (Eq)

data IOErrorType
  = AlreadyExists | NoSuchThing | ResourceBusy | ResourceExhausted | EOF | IllegalOperation | PermissionDenied
  | UserError | UnsatisfiedConstraints | SystemError | ProtocolError | OtherError | InvalidArgument
  | InappropriateType | HardwareFault | UnsupportedOperation | TimeExpired | ResourceVanished | Interrupted
  deriving (Eq, Ord)

instance Show IOErrorType where
  showsPrec _ kind = showString $ case kind of
    AlreadyExists -> "already exists"
    NoSuchThing -> "does not exist"
    ResourceBusy -> "resource busy"
    ResourceExhausted -> "resource exhausted"
    EOF -> "end of file"
    IllegalOperation -> "illegal operation"
    PermissionDenied -> "permission denied"
    UserError -> "user error"
    UnsatisfiedConstraints -> "unsatisfied constraints"
    SystemError -> "system error"
    ProtocolError -> "protocol error"
    OtherError -> "failed"
    InvalidArgument -> "invalid argument"
    InappropriateType -> "inappropriate type"
    HardwareFault -> "hardware fault"
    UnsupportedOperation -> "unsupported operation"
    TimeExpired -> "timeout"
    ResourceVanished -> "resource vanished"
    Interrupted -> "interrupted"

instance Show IOException where
  showsPrec _ (IOError handle kind location description _ file) = subject . action . shows kind . detail
    where
      label text = showString text . showString ": "
      subject = case file <|> fmap handleName handle of
        Just name -> label name
        Nothing -> id
      action = if null location then id else label location
      detail = if null description then id else showChar ' ' . showParen True (showString description)

instance Exception IOException

ioError, ioException :: IOError -> IO a
ioError = throwIO
ioException = throwIO

userError :: String -> IOError
userError description = IOError Nothing UserError "" description Nothing Nothing

mkIOError :: IOErrorType -> String -> Maybe Handle -> Maybe FilePath -> IOError
mkIOError kind location handle = IOError handle kind location "" Nothing

instance MonadFail IO where
  fail = ioError . userError

instance Alternative IO where
  empty = fail "mzero"
  first <|> second = first `catch` \IOError {} -> second

instance MonadPlus IO

data BlockedIndefinitelyOnMVar = BlockedIndefinitelyOnMVar

instance Show BlockedIndefinitelyOnMVar where
  show _ = "thread blocked indefinitely in an MVar operation"

instance Exception BlockedIndefinitelyOnMVar

data BlockedIndefinitelyOnSTM = BlockedIndefinitelyOnSTM

instance Show BlockedIndefinitelyOnSTM where
  show _ = "thread blocked indefinitely in an STM transaction"

instance Exception BlockedIndefinitelyOnSTM

data Deadlock = Deadlock

instance Show Deadlock where
  show _ = "<<deadlock>>"

instance Exception Deadlock

data FixIOException = FixIOException

instance Show FixIOException where
  show _ = "cyclic evaluation in fixIO"

instance Exception FixIOException

newtype AssertionFailed = AssertionFailed String

instance Show AssertionFailed where
  show (AssertionFailed message) = message

instance Exception AssertionFailed

assertionException :: CallStack -> SomeException
assertionException stack = toException (AssertionFailed ("Assertion failed\n" ++ prettyCallStack stack))

data ArrayException = IndexOutOfBounds String | UndefinedElement String
  deriving (Eq, Ord)

instance Show ArrayException where
  show e = case e of
    IndexOutOfBounds detail -> explain "array index out of range" detail
    UndefinedElement detail -> explain "undefined array element" detail
    where
      explain problem detail = if null detail then problem else problem ++ ": " ++ detail

instance Exception ArrayException

data SomeAsyncException = forall e. Exception e => SomeAsyncException e

instance Show SomeAsyncException where
  showsPrec level (SomeAsyncException e) = showsPrec level e

instance Exception SomeAsyncException

asyncExceptionToException :: Exception e => e -> SomeException
asyncExceptionToException e = toException (SomeAsyncException e)

asyncExceptionFromException :: Exception e => SomeException -> Maybe e
asyncExceptionFromException thrown = case fromException thrown of
  Just (SomeAsyncException e) -> cast e
  Nothing -> Nothing

data AsyncException = StackOverflow | HeapOverflow | ThreadKilled | UserInterrupt
  deriving (Eq, Ord)

instance Show AsyncException where
  show StackOverflow = "stack overflow"
  show HeapOverflow = "heap overflow"
  show ThreadKilled = "thread killed"
  show UserInterrupt = "user interrupt"

instance Exception AsyncException where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

newtype CompactionFailed = CompactionFailed String

instance Show CompactionFailed where
  show (CompactionFailed reason) = "compaction failed: " ++ reason

instance Exception CompactionFailed

data AllocationLimitExceeded = AllocationLimitExceeded

instance Show AllocationLimitExceeded where
  show _ = "allocation limit exceeded"

instance Exception AllocationLimitExceeded where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

data ExitCode = ExitSuccess | ExitFailure Int
  deriving (Eq, Ord, Read, Show)

instance Exception ExitCode
