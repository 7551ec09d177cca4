-- | Lines on standard error from pure code.
module Debug.Trace (trace, traceId, traceShow, traceShowId, traceIO, traceM, traceShowM) where

import GHC.IO (unsafePerformIO)
import GHC.IO.Handle.Write (hPutMessage)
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
