-- | A limit on how long an action may take.
module System.Timeout (Timeout, timeout) where

import Control.Concurrent (forkIOWithUnmask, killThread, myThreadId, threadDelay)
import Control.Exception
import Control.Monad (guard)
import Data.Unique (Unique, newUnique)

-- | Each call throws its own, so that nested limits do not catch each other's.
newtype Timeout = Timeout Unique
  deriving Eq

instance Show Timeout where
  show _ = "<<timeout>>"

instance Exception Timeout where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | The limit is in microseconds; a negative one means none.
timeout :: Int -> IO a -> IO (Maybe a)
timeout limit action
  | limit < 0 = Just <$> action
  | limit == 0 = return Nothing
  | otherwise = do
      caller <- myThreadId
      expired <- Timeout <$> newUnique
      let start = forkIOWithUnmask (\unmask -> unmask (threadDelay limit >> throwTo caller expired))
          stop timer = uninterruptibleMask_ (killThread timer)
      handleJust (guard . (== expired)) (\() -> return Nothing) $
        bracket start stop (\_ -> Just <$> action)
