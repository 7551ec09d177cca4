{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The program's name, arguments and environment.
module System.Environment
  ( getArgs, getProgName, withArgs, withProgName, getEnv, lookupEnv, setEnv, unsetEnv, getEnvironment
  , getExecutablePath
  ) where

import Foreign.C (CLong (..), CString, peekCStringLen, throwErrnoIfMinus1, withCString)
import Foreign.Marshal.Alloc (allocaBytes)
import GHC.Base (IO (..), Int (..))
import GHC.IO
import GHC.IO.Bytes
import GHC.IO.Descriptor (checked, failWith)
import GHC.IO.Exception
import GHC.IORef
import GHC.Prim
import System.IO.Error (ioeSetLocation, modifyIOError)

-- | The strings of a table of the runtime, given its size and its entries.
table :: (State# RealWorld -> (# State# RealWorld, Int# #))
      -> (Int# -> State# RealWorld -> (# State# RealWorld, ByteArray# #)) -> IO [String]
table size entry = checked size >>= \count -> mapM at [0 .. count - 1]
  where
    at (I# i) = IO (\s -> case entry i s of (# s', bytes #) -> unIO (decodeName (Name bytes)) s')

-- | The name comes first.
commandLine :: IORef [String]
commandLine = unsafePerformIO (table (\s -> argumentCount# s) (\i s -> argument# i s) >>= newIORef)
{-# NOINLINE commandLine #-}

getArgs :: IO [String]
getArgs = drop 1 <$> readIORef commandLine

getProgName :: IO String
getProgName = reverse . takeWhile (/= '/') . reverse . head <$> readIORef commandLine

withArgs :: [String] -> IO a -> IO a
withArgs arguments = withCommandLine (\old -> head old : arguments)

withProgName :: String -> IO a -> IO a
withProgName name = withCommandLine (\old -> name : drop 1 old)

withCommandLine :: ([String] -> [String]) -> IO a -> IO a
withCommandLine change action =
  bracket (readIORef commandLine) (writeIORef commandLine) (\old -> writeIORef commandLine (change old) >> action)

lookupEnv :: String -> IO (Maybe String)
lookupEnv variable = do
  Name name <- encodeName variable
  IO $ \s -> case getEnv# name s of
    (# s', 0#, _ #) -> (# s', Nothing #)
    (# s', _, value #) -> unIO (Just <$> decodeName (Name value)) s'

getEnv :: String -> IO String
getEnv variable = lookupEnv variable >>= maybe (ioError missing) return
  where
    missing = IOError Nothing NoSuchThing "getEnv" "no environment variable" Nothing (Just variable)

-- | An empty value removes the variable.
setEnv :: String -> String -> IO ()
setEnv variable value = modifyIOError (`ioeSetLocation` "setEnv") assign
  where
    assign
      | null variable || '=' `elem` variable = failWith InvalidArgument ""
      | null value = unsetEnv variable
      | otherwise = do
          Name name <- encodeName variable
          Name text <- encodeName value
          () <$ checked (\s -> setEnv# name text s)

unsetEnv :: String -> IO ()
unsetEnv variable = modifyIOError (`ioeSetLocation` "unsetEnv") $ do
  Name name <- encodeName variable
  () <$ checked (\s -> unsetEnv# name s)

getEnvironment :: IO [(String, String)]
getEnvironment =
  map (fmap (drop 1) . break (== '=')) <$> table (\s -> environmentCount# s) (\i s -> environmentEntry# i s)

foreign import ccall unsafe "readlink" c_readlink :: CString -> CString -> CLong -> IO CLong

-- | That of mpicensus, as it would be that of an interpreter.
getExecutablePath :: IO FilePath
getExecutablePath = withCString "/proc/self/exe" $ \link -> allocaBytes 4096 $ \path -> do
  size <- throwErrnoIfMinus1 "getExecutablePath" (c_readlink link path 4096)
  peekCStringLen (path, fromIntegral size)
