{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The control operations of IO: catching, masking, and crossing to and from pure code.
module GHC.IO
  ( IO (..), unIO, FilePath, stToIO, ioToST, unsafeIOToST, unsafeSTToIO
  , unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO, evaluate, throwIO, catch, catchAny
  , Trail (..), catchTraced, rethrow
  , MaskingState (..), getMaskingState, mask, mask_, uninterruptibleMask, uninterruptibleMask_
  , unsafeUnmask, interruptible, onException, bracket, finally
  , unsafeDupableInterleaveIO, catchException, noDuplicate
  ) where

import GHC.Base
import GHC.Exception
import GHC.ST
import GHC.Show

type FilePath = String

stToIO :: ST RealWorld a -> IO a
stToIO (ST action) = IO action
{-# INLINE stToIO #-}

ioToST :: IO a -> ST RealWorld a
ioToST (IO action) = ST action

unsafeIOToST :: IO a -> ST s a
unsafeIOToST action = unsafeCoerce# (ioToST action)

unsafeSTToIO :: ST s a -> IO a
unsafeSTToIO action = stToIO (unsafeCoerce# action)

-- | A thunk is never entered by two threads at once, so the two are the same.
unsafePerformIO, unsafeDupablePerformIO :: IO a -> a
unsafePerformIO action = case unIO action realWorld# of (# _, x #) -> x
unsafeDupablePerformIO = unsafePerformIO
{-# NOINLINE unsafePerformIO #-}

unsafeInterleaveIO, unsafeDupableInterleaveIO :: IO a -> IO a
unsafeDupableInterleaveIO = unsafeInterleaveIO
unsafeInterleaveIO action = IO (\s -> (# s, unsafePerformIO action #))
{-# NOINLINE unsafeInterleaveIO #-}

noDuplicate :: IO ()
noDuplicate = return ()

evaluate :: a -> IO a
evaluate x = IO (\s -> seq# x s)

throwIO :: Exception e => e -> IO a
throwIO e = IO (\s -> raiseIO# (toException e) s)

catch, catchException :: Exception e => IO a -> (e -> IO a) -> IO a
catchException !action = catch action
catch action handler = catchTraced action $ \thrown trail -> case fromException thrown of
  Just e -> handler e
  Nothing -> rethrow thrown trail

catchAny :: IO a -> (SomeException -> IO a) -> IO a
catchAny action handler = catchTraced action (\thrown _ -> handler thrown)

-- | Where an exception was raised, and the frames that it has passed. See Note [Trails of exceptions].
data Trail = Trail ByteArray#

-- | The action is evaluated inside the handler's reach.
catchTraced :: IO a -> (SomeException -> Trail -> IO a) -> IO a
catchTraced action handler = IO (\s -> catch# (\s' -> unIO action s') recover s)
  where
    recover thrown s = case takeTrail# s of (# s', trail #) -> unIO (handler thrown (Trail trail)) s'

-- | Passes an exception on, so that its backtrace still starts where it was first raised.
rethrow :: SomeException -> Trail -> IO a
rethrow thrown (Trail trail) = IO (\s -> reraise# thrown trail s)

data MaskingState = Unmasked | MaskedInterruptible | MaskedUninterruptible
  deriving (Eq, Show)

getMaskingState :: IO MaskingState
getMaskingState = IO $ \s -> case getMaskingState# s of
  (# s', 0# #) -> (# s', Unmasked #)
  (# s', 1# #) -> (# s', MaskedInterruptible #)
  (# s', _ #) -> (# s', MaskedUninterruptible #)

unsafeUnmask, masked, maskedFully :: IO a -> IO a
unsafeUnmask action = IO (\s -> unmaskAsyncExceptions# (\s' -> unIO action s') s)
masked action = IO (\s -> maskAsyncExceptions# (\s' -> unIO action s') s)
maskedFully action = IO (\s -> maskUninterruptible# (\s' -> unIO action s') s)

mask, uninterruptibleMask :: ((forall a. IO a -> IO a) -> IO b) -> IO b
mask body = getMaskingState >>= \outer -> case outer of
  Unmasked -> masked (body unsafeUnmask)
  MaskedInterruptible -> body masked
  MaskedUninterruptible -> body maskedFully
uninterruptibleMask body = getMaskingState >>= \outer -> case outer of
  Unmasked -> maskedFully (body unsafeUnmask)
  MaskedInterruptible -> maskedFully (body masked)
  MaskedUninterruptible -> body maskedFully

mask_, uninterruptibleMask_, interruptible :: IO a -> IO a
mask_ action = getMaskingState >>= \outer -> case outer of
  Unmasked -> masked action
  _ -> action
uninterruptibleMask_ = maskedFully
interruptible action = getMaskingState >>= \outer -> case outer of
  MaskedInterruptible -> unsafeUnmask action
  _ -> action

onException, finally :: IO a -> IO b -> IO a
onException action cleanUp = catchTraced action (\thrown trail -> cleanUp >> rethrow thrown trail)
finally action cleanUp = bracket (return ()) (\_ -> cleanUp) (\_ -> action)

bracket :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracket acquire release use = mask $ \restore -> do
  resource <- acquire
  result <- restore (use resource) `onException` release resource
  _ <- release resource
  return result
