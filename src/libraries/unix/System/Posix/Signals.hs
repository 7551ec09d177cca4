-- | Sending signals, and handling them. Each handler runs in a new thread.
module System.Posix.Signals
  ( Handler (..), installHandler, raiseSignal, signalProcess, signalProcessGroup, scheduleAlarm
  , SignalSet, emptySignalSet, fullSignalSet, addSignal, deleteSignal, inSignalSet
  , module System.Posix.Internal.SignalNumbers
  ) where

import Control.Concurrent
import Control.Exception (mask_)
import Control.Monad (forever, when)
import Foreign hiding (void)
import Foreign.C
import System.IO.Unsafe (unsafePerformIO)
import System.Posix.Internals (c_read)
import System.Posix.Internal.SignalNumbers
import System.Posix.Types

foreign import ccall unsafe "mpicensus_open_signal_pipe" c_openPipe :: IO CInt
foreign import ccall "&mpicensus_note_signal" c_noteSignal :: FunPtr (CInt -> IO ())
foreign import ccall unsafe "signal" c_signal :: CInt -> FunPtr (CInt -> IO ()) -> IO (Ptr ())
foreign import ccall unsafe "sigaction" c_sigaction :: CInt -> Ptr () -> Ptr () -> IO CInt
foreign import ccall unsafe "raise" c_raise :: CInt -> IO CInt
foreign import ccall unsafe "kill" c_kill :: CPid -> CInt -> IO CInt
foreign import ccall unsafe "alarm" c_alarm :: CUInt -> IO CUInt

data Handler = Default | Ignore | Catch (IO ()) | CatchOnce (IO ())

-- | For each signal that the program has set: its handler, and the @struct sigaction@ that 'Default' puts back, with
-- which the profiler may have been watching it.
handlers :: MVar [(Signal, (Handler, ForeignPtr ()))]
handlers = unsafePerformIO (newMVar [])
{-# NOINLINE handlers #-}

-- | Started by the first handler.
dispatcher :: ThreadId
dispatcher = unsafePerformIO $ do
  pipe <- throwErrnoIfMinus1 "installHandler" c_openPipe
  forkIOWithUnmask $ \unmask -> unmask $ alloca $ \byte -> forever $ do
    threadWaitRead (Fd pipe)
    count <- c_read pipe byte 1
    when (count == 1) (peek byte >>= dispatch . fromIntegral)
{-# NOINLINE dispatcher #-}

dispatch :: Signal -> IO ()
dispatch signal = readMVar handlers >>= \now -> case fst <$> lookup signal now of
  Just (Catch action) -> () <$ forkIO action
  Just (CatchOnce action) -> installHandler signal Default Nothing >> () <$ forkIO action
  _ -> return ()

-- | Gives the handler that it replaces. The set is passed over, since no handler runs in the signal's own context.
installHandler :: Signal -> Handler -> Maybe SignalSet -> IO Handler
installHandler signal handler _ = mask_ $ modifyMVar handlers $ \now -> do
  (old, original) <- maybe ((,) Default <$> currentAction) return (lookup signal now)
  case handler of
    Default -> withForeignPtr original (\action -> checked (c_sigaction signal action nullPtr))
    Ignore -> set (castPtrToFunPtr (nullPtr `plusPtr` 1))
    _ -> dispatcher `seq` set c_noteSignal
  return ((signal, (handler, original)) : filter ((/= signal) . fst) now, old)
  where
    checked = throwErrnoIfMinus1_ "installHandler"
    set function = throwErrnoIf_ (== nullPtr `plusPtr` (-1)) "installHandler" (c_signal signal function)
    currentAction = mallocForeignPtrBytes 256 >>= \action ->
      action <$ withForeignPtr action (checked . c_sigaction signal nullPtr)

raiseSignal :: Signal -> IO ()
raiseSignal = throwErrnoIfMinus1_ "raiseSignal" . c_raise

signalProcess :: Signal -> ProcessID -> IO ()
signalProcess signal process = throwErrnoIfMinus1_ "signalProcess" (c_kill process signal)

signalProcessGroup :: Signal -> ProcessGroupID -> IO ()
signalProcessGroup signal group = throwErrnoIfMinus1_ "signalProcessGroup" (c_kill (negate group) signal)

-- | Gives the seconds that were left of the alarm before.
scheduleAlarm :: Int -> IO Int
scheduleAlarm = fmap fromIntegral . c_alarm . fromIntegral

newtype SignalSet = SignalSet Word64

emptySignalSet, fullSignalSet :: SignalSet
emptySignalSet = SignalSet 0
fullSignalSet = SignalSet maxBound

infixr `addSignal`, `deleteSignal`

addSignal, deleteSignal :: Signal -> SignalSet -> SignalSet
addSignal signal (SignalSet bits) = SignalSet (setBit bits (fromIntegral signal - 1))
deleteSignal signal (SignalSet bits) = SignalSet (clearBit bits (fromIntegral signal - 1))

inSignalSet :: Signal -> SignalSet -> Bool
inSignalSet signal (SignalSet bits) = testBit bits (fromIntegral signal - 1)
