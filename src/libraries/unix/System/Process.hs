-- | Running other programs.
module System.Process
  ( module System.Process.Internal.Spawn, Pid, proc, shell, createProcess, withCreateProcess, cleanupProcess
  , callProcess, callCommand, spawnProcess, spawnCommand, system, rawSystem, runCommand, showCommandForUser
  , readProcess, readProcessWithExitCode, readCreateProcess, readCreateProcessWithExitCode
  , runInteractiveProcess, runInteractiveCommand, runProcess, getCurrentPid, createPipeFd
  ) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.Char (isAlphaNum)
import GHC.IO.Exception (IOErrorType (..))
import System.Exit (ExitCode (..))
import System.IO
import System.IO.Error
import qualified System.Posix.IO as Posix
import System.Posix.Internals (FD, c_getpid)
import System.Posix.Types (CPid, Fd (..))
import System.Process.Internal.Spawn

type Pid = CPid

type Started = (Maybe Handle, Maybe Handle, Maybe Handle, ProcessHandle)

proc :: FilePath -> [String] -> CreateProcess
proc program arguments = CreateProcess (RawCommand program arguments) Nothing Nothing Inherit Inherit Inherit
  False False False False False False Nothing Nothing False

shell :: String -> CreateProcess
shell line = (proc "" []) {cmdspec = ShellCommand line}

-- | A handle that the child is given is closed, unless it is a standard one.
createProcess :: CreateProcess -> IO Started
createProcess child = createProcess_ "createProcess" child <* mapM_ hClose given
  where
    given = [h | UseHandle h <- [std_in child, std_out child, std_err child], h `notElem` [stdin, stdout, stderr]]

withCreateProcess :: CreateProcess -> (Maybe Handle -> Maybe Handle -> Maybe Handle -> ProcessHandle -> IO a) -> IO a
withCreateProcess child use =
  bracket (createProcess child) cleanupProcess (\(input, output, errors, handle) -> use input output errors handle)

cleanupProcess :: Started -> IO ()
cleanupProcess (input, output, errors, child) = do
  terminateProcess child
  mapM_ (mapM_ (ignoringBrokenPipe . hClose)) [input, output, errors]
  void (forkIO (void (waitForProcess child)))

ignoringBrokenPipe :: IO () -> IO ()
ignoringBrokenPipe = handleJust (guard . (== ResourceVanished) . ioeGetErrorType) return

spawn :: String -> CreateProcess -> IO ProcessHandle
spawn operation child = (\(_, _, _, handle) -> handle) <$> createProcess_ operation child

spawnProcess :: FilePath -> [String] -> IO ProcessHandle
spawnProcess program = spawn "spawnProcess" . proc program

spawnCommand, runCommand :: String -> IO ProcessHandle
spawnCommand = spawn "spawnCommand" . shell
runCommand = spawn "runCommand" . shell

runProcess
  :: FilePath -> [String] -> Maybe FilePath -> Maybe [(String, String)] -> Maybe Handle -> Maybe Handle -> Maybe Handle
  -> IO ProcessHandle
runProcess program arguments folder variables input output errors = (\(_, _, _, handle) -> handle) <$> createProcess
  (proc program arguments) {cwd = folder, env = variables, std_in = use input, std_out = use output, std_err = use errors}
  where use = maybe Inherit UseHandle

getCurrentPid :: IO Pid
getCurrentPid = c_getpid

createPipeFd :: IO (FD, FD)
createPipeFd = (\(Fd reading, Fd writing) -> (reading, writing)) <$> Posix.createPipe

runToEnd :: String -> CreateProcess -> IO ExitCode
runToEnd operation child =
  bracketOnError (createProcess_ operation child) cleanupProcess (\(_, _, _, handle) -> waitForProcess handle)

system :: String -> IO ExitCode
system = runToEnd "system" . shell

rawSystem :: FilePath -> [String] -> IO ExitCode
rawSystem program = runToEnd "rawSystem" . proc program

callProcess :: FilePath -> [String] -> IO ()
callProcess program = call "callProcess" . proc program

callCommand :: String -> IO ()
callCommand = call "callCommand" . shell

call :: String -> CreateProcess -> IO ()
call operation child = runToEnd operation child >>= requireSuccess operation child

requireSuccess :: String -> CreateProcess -> ExitCode -> IO ()
requireSuccess _ _ ExitSuccess = return ()
requireSuccess operation child (ExitFailure status) =
  ioError (mkIOError OtherError (operation ++ ": " ++ command ++ " (exit " ++ show status ++ ")") Nothing Nothing)
  where
    command = case cmdspec child of
      ShellCommand line -> line
      RawCommand program arguments -> unwords (program : map show arguments)

readProcess :: FilePath -> [String] -> String -> IO String
readProcess program = readCreateProcess . proc program

readProcessWithExitCode :: FilePath -> [String] -> String -> IO (ExitCode, String, String)
readProcessWithExitCode program = readCreateProcessWithExitCode . proc program

readCreateProcess :: CreateProcess -> String -> IO String
readCreateProcess child input = do
  (status, output, _) <- converse "readCreateProcess" child input
  output <$ requireSuccess "readCreateProcess" child status

readCreateProcessWithExitCode :: CreateProcess -> String -> IO (ExitCode, String, String)
readCreateProcessWithExitCode child = converse "readCreateProcessWithExitCode" child {std_err = CreatePipe}

-- | Each stream has a thread, so that no full pipe stops the others.
converse :: String -> CreateProcess -> String -> IO (ExitCode, String, String)
converse operation child text =
  bracketOnError (createProcess_ operation child {std_in = CreatePipe, std_out = CreatePipe}) cleanupProcess $
    \(input, output, errors, handle) -> reading output $ \said -> reading errors $ \complained -> do
      forM_ input (\pipe -> ignoringBrokenPipe (hPutStr pipe text) >> ignoringBrokenPipe (hClose pipe))
      (\out err status -> (status, out, err)) <$> said <*> complained <*> waitForProcess handle
  where
    reading pipe use = do
      result <- newEmptyMVar
      bracket (forkFinally (maybe (return "") hGetContents' pipe) (putMVar result)) killThread $ \_ ->
        use (takeMVar result >>= either throwIO return)

runInteractiveProcess
  :: FilePath -> [String] -> Maybe FilePath -> Maybe [(String, String)] -> IO (Handle, Handle, Handle, ProcessHandle)
runInteractiveProcess program arguments folder variables =
  interactive "runInteractiveProcess" (proc program arguments) {cwd = folder, env = variables}

runInteractiveCommand :: String -> IO (Handle, Handle, Handle, ProcessHandle)
runInteractiveCommand = interactive "runInteractiveCommand" . shell

interactive :: String -> CreateProcess -> IO (Handle, Handle, Handle, ProcessHandle)
interactive operation child = do
  (Just input, Just output, Just errors, handle) <-
    createProcess_ operation child {std_in = CreatePipe, std_out = CreatePipe, std_err = CreatePipe}
  return (input, output, errors, handle)

showCommandForUser :: FilePath -> [String] -> String
showCommandForUser program arguments = unwords (map quoted (program : arguments))
  where
    quoted word
      | not (null word) && all (\c -> isAlphaNum c || c `elem` "-_/.") word = word
      | otherwise = "'" ++ concatMap (\c -> if c == '\'' then "'\\''" else [c]) word ++ "'"
