-- | Lines on standard error from pure code.
module Debug.Trace
  ( trace, traceId, traceShow, traceShowId, traceIO, traceM, traceShowM
  , traceStack, traceEvent, traceEventIO, traceMarker, traceMarkerIO
  ) where

import GHC.IO (unsafePerformIO)
import GHC.IO.Handle.Write (hPutMessage)
import GHC.Stack (currentCallStack, renderStack)
import System.IO (stderr)

traceIO :: String -> IO ()
traceIO = hPutMessage stderr

trace :: String -> a -> a
trace message x = unsafePerformIO (traceIO message >> return x)
{-# NOINLINE trace #-}

traceId :: String -> String
traceId message = trace message message

traceShow :: Show a => a -> b -> b
traceShow = trace . show

traceShowId :: Show a => a -> a
traceShowId x = traceShow x x

traceM :: Applicative f => String -> f ()
traceM message = trace message (pure ())

traceShowM :: (Show a, Applicative f) => a -> f ()
traceShowM = traceM . show

traceStack :: String -> a -> a
traceStack message x = unsafePerformIO $ do
  traceIO message
  stack <- currentCallStack
  x <$ if null stack then return () else traceIO (renderStack stack)

-- | There is no event log, so as in a GHC program that writes none, these do nothing.
traceEvent, traceMarker :: String -> a -> a
traceEvent _ x = x
traceMarker = traceEvent

traceEventIO, traceMarkerIO :: String -> IO ()
traceEventIO _ = return ()
traceMarkerIO = traceEventIO
