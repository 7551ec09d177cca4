-- | Starting a child, and waiting for it.
module System.Process.Internal.Spawn
  ( CreateProcess (..), CmdSpec (..), StdStream (..), ProcessHandle, createProcess_, createPipe
  , waitForProcess, getProcessExitCode, terminateProcess, interruptProcessGroupOf, getPid
  ) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Foreign hiding (void)
import Foreign.C
import GHC.IO.Encoding (getLocaleEncoding)
import GHC.IO.Handle.Open (adopt)
import GHC.IO.Handle.Parts (Handle (..), Stream (..))
import System.Environment (getEnvironment)
import System.Exit (ExitCode (..))
import System.IO
import System.Posix.Types (CPid (..), GroupID, UserID)

foreign import ccall unsafe "posix_spawn_file_actions_init" c_newActions :: Ptr () -> IO CInt
foreign import ccall unsafe "posix_spawn_file_actions_destroy" c_freeActions :: Ptr () -> IO CInt
foreign import ccall unsafe "posix_spawn_file_actions_adddup2" c_addCopy :: Ptr () -> CInt -> CInt -> IO CInt
foreign import ccall unsafe "posix_spawn_file_actions_addclose" c_addClose :: Ptr () -> CInt -> IO CInt
foreign import ccall unsafe "posix_spawn_file_actions_addchdir_np" c_addChdir :: Ptr () -> CString -> IO CInt
foreign import ccall unsafe "posix_spawn_file_actions_addclosefrom_np" c_addCloseFrom :: Ptr () -> CInt -> IO CInt
foreign import ccall unsafe "posix_spawnattr_init" c_newAttributes :: Ptr () -> IO CInt
foreign import ccall unsafe "posix_spawnattr_setflags" c_setFlags :: Ptr () -> CShort -> IO CInt
foreign import ccall unsafe "posix_spawnp"
  c_spawn :: Ptr CPid -> CString -> Ptr () -> Ptr () -> Ptr CString -> Ptr CString -> IO CInt
foreign import ccall unsafe "pipe2" c_pipe :: Ptr CInt -> CInt -> IO CInt
foreign import ccall unsafe "fcntl" c_fcntl :: CInt -> CInt -> CLong -> IO CInt
foreign import ccall unsafe "waitpid" c_waitpid :: CPid -> Ptr CInt -> CInt -> IO CPid
foreign import ccall unsafe "kill" c_kill :: CPid -> CInt -> IO CInt

data CmdSpec = ShellCommand String | RawCommand FilePath [String]
  deriving (Eq, Show)

data StdStream = Inherit | UseHandle Handle | CreatePipe | NoStream
  deriving (Eq, Show)

data CreateProcess = CreateProcess
  { cmdspec :: CmdSpec, cwd :: Maybe FilePath, env :: Maybe [(String, String)], std_in, std_out, std_err :: StdStream
  , close_fds, create_group, delegate_ctlc, detach_console, create_new_console, new_session :: Bool
  , child_group :: Maybe GroupID, child_user :: Maybe UserID, use_process_jobs :: Bool
  }
  deriving (Eq, Show)

-- | It has the status once that is collected.
newtype ProcessHandle = ProcessHandle (MVar (Either CPid ExitCode))

-- | The end to read, and the end to write.
createPipe :: IO (Handle, Handle)
createPipe = allocaArray 2 $ \ends -> mask_ $ do
  throwErrnoIfMinus1_ "createPipe" (c_pipe ends closeOnExec)
  encoding <- getLocaleEncoding
  let open index mode =
        peekElemOff ends index >>= \end -> adopt ("fd:" ++ show end) (fromIntegral end) mode (Just encoding)
  (,) <$> open 0 ReadMode <*> open 1 WriteMode
  where closeOnExec = 0o2000000

descriptorOf :: Handle -> CInt
descriptorOf = fromIntegral . descriptor . handleStream

-- | The first argument names the operation in errors. A handle that the child is given stays open.
createProcess_ :: String -> CreateProcess -> IO (Maybe Handle, Maybe Handle, Maybe Handle, ProcessHandle)
createProcess_ operation wanted@(CreateProcess command folder variables input output errors _ _ _ _ _ _ _ _ _) =
  allocaBytes 256 $ \actions -> bracket_ (c_newActions actions) (c_freeActions actions) $ do
    unless (null (child_user wanted) && null (child_group wanted)) $
      ioError (errnoToIOError (operation ++ ": child_user and child_group") eNOTSUP Nothing (Just program))
    pipes@[toChild, fromChild, complaints] <- zipWithM (connect actions) [0 ..] [input, output, errors]
    forM_ folder (`withCString` c_addChdir actions)
    when (close_fds wanted) (void (c_addCloseFrom actions 3))
    settings <- map (\(name, value) -> name ++ '=' : value) <$> maybe getEnvironment return variables
    child <- (start actions settings `onException` mapM_ (mapM_ (hClose . fst)) pipes)
      `finally` mapM_ (mapM_ (hClose . snd)) pipes
    (fst <$> toChild, fst <$> fromChild, fst <$> complaints,) . ProcessHandle <$> newMVar (Left child)
  where
    (program, arguments) = case command of
      ShellCommand line -> ("/bin/sh", ["-c", line])
      RawCommand name given -> (name, given)
    withStrings texts use = withMany withCString texts (\pointers -> withArray0 nullPtr pointers use)
    -- POSIX_SPAWN_SETSID, or POSIX_SPAWN_SETPGROUP.
    flags = if new_session wanted then 0x80 else if create_group wanted then 0x02 else 0
    start actions settings = allocaBytes 512 $ \attributes ->
      withStrings (program : arguments) $ \argv -> withStrings settings $ \envp -> alloca $ \child -> do
        _ <- c_newAttributes attributes >> c_setFlags attributes flags
        failure <- peek argv >>= \name -> c_spawn child name actions attributes argv envp
        when (failure /= 0) $
          ioError (errnoToIOError (operation ++ ": posix_spawnp") (Errno failure) Nothing (Just program))
        peek child

-- | Gives our end of a new pipe, and the child's.
connect :: Ptr () -> CInt -> StdStream -> IO (Maybe (Handle, Handle))
connect actions number stream = case stream of
  Inherit -> return Nothing
  NoStream -> Nothing <$ c_addClose actions number
  UseHandle given -> Nothing <$ c_addCopy actions (descriptorOf given) number
  CreatePipe -> do
    (reading, writing) <- createPipe
    let (ours, theirs) = if number == 0 then (writing, reading) else (reading, writing)
    _ <- c_addCopy actions (descriptorOf theirs) number
    -- A write that blocked would stop the thread that reads the child's output too.
    _ <- c_fcntl (descriptorOf ours) setFlags nonBlocking
    return (Just (ours, theirs))
  where
    setFlags = 4
    nonBlocking = 0o4000

getProcessExitCode :: ProcessHandle -> IO (Maybe ExitCode)
getProcessExitCode (ProcessHandle state) = modifyMVar state $ \now -> do
  next <- either collect (const (return now)) now
  return (next, either (const Nothing) Just next)
  where
    collect child = alloca $ \status -> do
      ended <- throwErrnoIfMinus1Retry "waitForProcess" (c_waitpid child status noHang)
      if ended == 0 then return (Left child) else Right . exitCode . fromIntegral <$> peek status
    noHang = 1
    exitCode status
      | status .&. 0x7F /= 0 = ExitFailure (negate (status .&. 0x7F))
      | otherwise = if status == 0 then ExitSuccess else ExitFailure (status `shiftR` 8)

-- | It asks at growing intervals, since a call that blocked would stop every thread.
waitForProcess :: ProcessHandle -> IO ExitCode
waitForProcess child = go 100
  where
    go pause = getProcessExitCode child >>= maybe (threadDelay pause >> go (min 20000 (2 * pause))) return

terminateProcess :: ProcessHandle -> IO ()
terminateProcess (ProcessHandle state) = withMVar state (either (void . (`c_kill` 15)) (const (return ())))

-- | The child must have been started with 'create_group'.
interruptProcessGroupOf :: ProcessHandle -> IO ()
interruptProcessGroupOf (ProcessHandle state) = withMVar state (either (void . (`c_kill` 2) . negate) (const (return ())))

getPid :: ProcessHandle -> IO (Maybe CPid)
getPid (ProcessHandle state) = either Just (const Nothing) <$> readMVar state
