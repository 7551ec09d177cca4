{-# LANGUAGE NoImplicitPrelude #-}

-- | Giving an action its own result.
module GHC.IO.Knot (tieKnot) where

import GHC.Base
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.MVar

-- | The exception is thrown if the action needs the result in order to finish. A thread that it forks may wait for it.
tieKnot :: Exception e => e -> (a -> IO a) -> IO a
tieKnot tooEarly body = do
  slot <- newEmptyMVar
  promised <- unsafeInterleaveIO (readMVar slot `catch` \BlockedIndefinitelyOnMVar -> throwIO tooEarly)
  result <- body promised
  putMVar slot result
  return result
