{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | The errno of the latest call of C, as an exception.
module Foreign.C.Error (module Foreign.C.Error, module Foreign.C.Error.Numbers) where

import Control.Exception (catch)
import Foreign.C.Error.Numbers hiding (errnoNamed)
import GHC.Base
import GHC.IO (unsafePerformIO)
import GHC.IO.Descriptor (failWithErrno)
import GHC.IO.Exception
import GHC.Ptr
import System.IO (Handle)

getErrno :: IO Errno
getErrno = IO (\s -> case getErrno# s of (# s', number #) -> (# s', Errno (fromIntegral (I# number)) #))

resetErrno :: IO ()
resetErrno = IO (\s -> (# setErrno# 0# s, () #))

errnoToIOError :: String -> Errno -> Maybe Handle -> Maybe String -> IOError
errnoToIOError location (Errno number) handle path =
  unsafePerformIO $ failWithErrno (fromIntegral number) `catch` \problem ->
    return problem {ioe_location = location, ioe_handle = handle, ioe_filename = path}

throwErrno :: String -> IO a
throwErrno location = getErrno >>= \errno -> ioError (errnoToIOError location errno Nothing Nothing)

throwErrnoPath :: String -> FilePath -> IO a
throwErrnoPath location path = getErrno >>= \errno -> ioError (errnoToIOError location errno Nothing (Just path))

throwErrnoIf, throwErrnoIfRetry :: (a -> Bool) -> String -> IO a -> IO a
throwErrnoIf hasFailed location call =
  call >>= \result -> if hasFailed result then throwErrno location else return result
throwErrnoIfRetry hasFailed location call = call >>= \result -> if not (hasFailed result) then return result else do
  errno <- getErrno
  if errno == eINTR then throwErrnoIfRetry hasFailed location call else throwErrno location

throwErrnoIf_, throwErrnoIfRetry_ :: (a -> Bool) -> String -> IO a -> IO ()
throwErrnoIf_ hasFailed location call = () <$ throwErrnoIf hasFailed location call
throwErrnoIfRetry_ hasFailed location call = () <$ throwErrnoIfRetry hasFailed location call

-- | The last action waits until the call would not block.
throwErrnoIfRetryMayBlock :: (a -> Bool) -> String -> IO a -> IO b -> IO a
throwErrnoIfRetryMayBlock hasFailed location call wait = again
  where
    again = call >>= \result -> if hasFailed result then getErrno >>= recover else return result
    recover errno
      | errno == eINTR = again
      | errno == eAGAIN || errno == eWOULDBLOCK = wait >> again
      | otherwise = throwErrno location

throwErrnoIfRetryMayBlock_ :: (a -> Bool) -> String -> IO a -> IO b -> IO ()
throwErrnoIfRetryMayBlock_ hasFailed location call wait = () <$ throwErrnoIfRetryMayBlock hasFailed location call wait

throwErrnoPathIf :: (a -> Bool) -> String -> FilePath -> IO a -> IO a
throwErrnoPathIf hasFailed location path call =
  call >>= \result -> if hasFailed result then throwErrnoPath location path else return result

throwErrnoPathIf_ :: (a -> Bool) -> String -> FilePath -> IO a -> IO ()
throwErrnoPathIf_ hasFailed location path call = () <$ throwErrnoPathIf hasFailed location path call

throwErrnoIfMinus1 :: (Eq a, Num a) => String -> IO a -> IO a
throwErrnoIfMinus1 = throwErrnoIf (== -1)

throwErrnoIfMinus1_ :: (Eq a, Num a) => String -> IO a -> IO ()
throwErrnoIfMinus1_ = throwErrnoIf_ (== -1)

throwErrnoIfMinus1Retry :: (Eq a, Num a) => String -> IO a -> IO a
throwErrnoIfMinus1Retry = throwErrnoIfRetry (== -1)

throwErrnoIfMinus1Retry_ :: (Eq a, Num a) => String -> IO a -> IO ()
throwErrnoIfMinus1Retry_ = throwErrnoIfRetry_ (== -1)

throwErrnoIfMinus1RetryMayBlock :: (Eq a, Num a) => String -> IO a -> IO b -> IO a
throwErrnoIfMinus1RetryMayBlock = throwErrnoIfRetryMayBlock (== -1)

throwErrnoIfMinus1RetryMayBlock_ :: (Eq a, Num a) => String -> IO a -> IO b -> IO ()
throwErrnoIfMinus1RetryMayBlock_ = throwErrnoIfRetryMayBlock_ (== -1)

throwErrnoPathIfMinus1 :: (Eq a, Num a) => String -> FilePath -> IO a -> IO a
throwErrnoPathIfMinus1 = throwErrnoPathIf (== -1)

throwErrnoIfNull :: String -> IO (Ptr a) -> IO (Ptr a)
throwErrnoIfNull = throwErrnoIf (== nullPtr)

throwErrnoIfNullRetry :: String -> IO (Ptr a) -> IO (Ptr a)
throwErrnoIfNullRetry = throwErrnoIfRetry (== nullPtr)

throwErrnoIfNullRetryMayBlock :: String -> IO (Ptr a) -> IO b -> IO (Ptr a)
throwErrnoIfNullRetryMayBlock = throwErrnoIfRetryMayBlock (== nullPtr)

throwErrnoPathIfNull :: String -> FilePath -> IO (Ptr a) -> IO (Ptr a)
throwErrnoPathIfNull = throwErrnoPathIf (== nullPtr)

throwErrnoPathIfMinus1_ :: (Eq a, Num a) => String -> FilePath -> IO a -> IO ()
throwErrnoPathIfMinus1_ = throwErrnoPathIf_ (== -1)
