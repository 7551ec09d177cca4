-- | Prompting for lines of input.
module System.Console.Haskeline
  ( InputT, runInputT, mapInputT, haveTerminalUI, Settings (..), defaultSettings, setComplete
  , getInputLine, getInputLineWithInitial, getInputChar, outputStr, outputStrLn
  , CompletionFunc, Completion (..), noCompletion, simpleCompletion, completeWord
  ) where

import Control.Monad (unless, void, when)
import Control.Monad.Catch
import Control.Monad.Fix (MonadFix)
import Control.Monad.Trans
import Control.Monad.Trans.Identity
import System.IO

newtype InputT m a = InputT (IdentityT m a)
  deriving (Functor, Applicative, Monad, MonadFail, MonadFix, MonadIO, MonadThrow, MonadCatch)

instance MonadTrans InputT where
  lift = InputT . IdentityT

instance MonadMask m => MonadMask (InputT m) where
  mask body = lift (mask (\restore -> unwrap (body (lift . restore . unwrap))))
  uninterruptibleMask body = lift (uninterruptibleMask (\restore -> unwrap (body (lift . restore . unwrap))))
  generalBracket acquire release use = lift (generalBracket (unwrap acquire) (fmap unwrap . release) (unwrap . use))

unwrap :: InputT m a -> m a
unwrap (InputT action) = runIdentityT action

-- | They concern editing, and so have no effect.
data Settings m = Settings {complete :: CompletionFunc m, historyFile :: Maybe FilePath, autoAddHistory :: Bool}

defaultSettings :: MonadIO m => Settings m
defaultSettings = Settings noCompletion Nothing True

setComplete :: CompletionFunc m -> Settings m -> Settings m
setComplete completer settings = settings {complete = completer}

runInputT :: (MonadIO m, MonadMask m) => Settings m -> InputT m a -> m a
runInputT _ = unwrap

mapInputT :: (forall b. m b -> m b) -> InputT m a -> InputT m a
mapInputT f = InputT . IdentityT . f . unwrap

haveTerminalUI :: Monad m => InputT m Bool
haveTerminalUI = return False

prompting :: MonadIO m => IO a -> String -> InputT m (Maybe a)
prompting answer prompt =
  outputStr prompt >> liftIO (isEOF >>= \ended -> if ended then return Nothing else Just <$> answer)

getInputLine :: (MonadIO m, MonadMask m) => String -> InputT m (Maybe String)
getInputLine = prompting getLine

getInputLineWithInitial :: (MonadIO m, MonadMask m) => String -> (String, String) -> InputT m (Maybe String)
getInputLineWithInitial = const . getInputLine

-- | A newline after the character is read too.
getInputChar :: (MonadIO m, MonadMask m) => String -> InputT m (Maybe Char)
getInputChar = prompting (getChar <* skipNewline)
  where
    skipNewline = isEOF >>= \ended -> unless ended (hLookAhead stdin >>= \next -> when (next == '\n') (void getChar))

outputStr, outputStrLn :: MonadIO m => String -> InputT m ()
outputStr text = liftIO (putStr text >> hFlush stdout)
outputStrLn = outputStr . (++ "\n")

-- | From the text before the cursor, reversed, and that after it: what stays of the first, and the completions.
type CompletionFunc m = (String, String) -> m (String, [Completion])

data Completion = Completion {replacement :: String, display :: String, isFinished :: Bool}
  deriving (Eq, Ord, Show)

noCompletion :: Monad m => CompletionFunc m
noCompletion (before, _) = return (before, [])

simpleCompletion :: String -> Completion
simpleCompletion word = Completion word word True

completeWord :: Monad m => Maybe Char -> [Char] -> (String -> m [Completion]) -> CompletionFunc m
completeWord _ blanks completions (before, _) = case break (`elem` blanks) before of
  (word, rest) -> (rest,) <$> completions (reverse word)
