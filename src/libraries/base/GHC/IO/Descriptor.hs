{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The system's calls on files, with their failures turned into exceptions.
module GHC.IO.Descriptor
  ( checked, failWith, failWithErrno, FileKind (..), FileIdentity (..), isRegularFile, identify
  , openPath, createPrivatePath, createPublicPath
  , close, readSome, writeSome, isReady, seek, fileSize, setFileSize, isTerminal
  ) where

import GHC.Base
import GHC.Enum
import GHC.IO.Bytes
import GHC.IO.Errno (errnoOf)
import GHC.IO.Exception
import GHC.IO.Handle.Parts
import GHC.List
import GHC.Num

-- | Whoever knows the operation and the file adds them to the error.
failWith :: IOErrorType -> String -> IO a
failWith kind description = ioError (IOError Nothing kind "" description Nothing Nothing)

type Call = State# RealWorld -> (# State# RealWorld, Int# #)

unchecked :: Call -> IO Int
unchecked call = IO (\s -> case call s of (# s', result #) -> (# s', I# result #))
{-# INLINE unchecked #-}

-- | Runs a primitive whose negative result is minus an errno.
checked :: Call -> IO Int
checked call = unchecked call >>= \result -> if result < 0 then failWithErrno (negate result) else return result
{-# INLINE checked #-}

errnoName :: Int -> IO String
errnoName (I# errno) = decodeName (Name (errnoName# errno))

failWithErrno :: Int -> IO a
failWithErrno errno@(I# number) = do
  name <- errnoName errno
  description <- decodeName (Name (errnoText# number))
  let kind = head ([found | (found, names) <- errorKinds, name `elem` names] ++ [OtherError])
  ioError (IOError Nothing kind "" description (Just (errnoOf errno)) Nothing)
{-# NOINLINE failWithErrno #-}

errorKinds :: [(IOErrorType, [String])]
errorKinds =
  [ (AlreadyExists, ["EEXIST"])
  , (NoSuchThing, ["ENOENT", "ENXIO"])
  , (ResourceBusy, ["EBUSY", "ETXTBSY"])
  , (ResourceExhausted, ["EAGAIN", "EMFILE", "ENFILE", "ENOMEM", "ENOSPC"])
  , (PermissionDenied, ["EACCES", "EPERM", "EROFS", "EDQUOT", "EFBIG"])
  , (InvalidArgument, ["EBADF", "EINVAL", "ELOOP", "ENAMETOOLONG"])
  , (InappropriateType, ["EISDIR", "ENOTDIR"])
  , (HardwareFault, ["EIO"])
  , (UnsupportedOperation, ["ENODEV", "ENOSYS", "ESPIPE"])
  , (ResourceVanished, ["EPIPE", "ECONNRESET", "ESTALE"])
  , (UnsatisfiedConstraints, ["ENOTEMPTY"])
  , (Interrupted, ["EINTR"])
  ]

-- | Repeats a transfer, after the given wait, for as long as it is interrupted or would block.
persist :: IO () -> Call -> IO Int
persist wait call = do
  result <- unchecked call
  if result >= 0 then return result else do
    name <- errnoName (negate result)
    if name == "EAGAIN" || name == "EINTR" then wait >> persist wait call else failWithErrno (negate result)

-- | Given a descriptor, the bytes, an offset and a count, they give the bytes moved. A read of none is the end.
readSome, writeSome :: Int -> Bytes -> Int -> Int -> IO Int
readSome (I# file) (Bytes array) (I# at) (I# count) = wait >> persist wait (\s -> fdRead# file array at count s)
  where
    wait = IO (\s -> case waitRead# file s of s' -> (# s', () #))
writeSome (I# file) (Bytes array) (I# at) (I# count) = persist wait (\s -> fdWrite# file array at count s)
  where
    wait = IO (\s -> case waitWrite# file s of s' -> (# s', () #))

withPath :: String -> (ByteArray# -> Call) -> IO Int
withPath path call = encodeName path >>= \(Name name) -> checked (call name)

openPath :: String -> IOMode -> IO Int
openPath path mode = case fromEnum mode of I# index -> withPath path (\name s -> fdOpen# name index s)

-- | Opens, to read and write, a file that did not exist and that only its owner may use.
createPrivatePath, createPublicPath :: String -> IO Int
createPublicPath path = withPath path (\name s -> fdOpen# name 5# s)
createPrivatePath path = withPath path (\name s -> fdOpen# name 4# s)

close :: Int -> IO ()
close (I# file) = () <$ checked (\s -> fdClose# file s)

isReady, isTerminal :: Int -> IO Bool
isReady (I# file) = fmap (== 1) (unchecked (\s -> fdReady# file s))
isTerminal (I# file) = fmap (== 1) (unchecked (\s -> fdIsTerminal# file s))

-- | Gives the new position.
seek :: Int -> SeekMode -> Int -> IO Int
seek (I# file) mode (I# offset) = case fromEnum mode of I# origin -> checked (\s -> fdSeek# file offset origin s)

fileSize :: Int -> IO Int
fileSize (I# file) = checked (\s -> fdSize# file s)

setFileSize :: Int -> Int -> IO ()
setFileSize (I# file) (I# size) = () <$ checked (\s -> fdSetSize# file size s)

data FileKind = Regular FileIdentity | Directory | Special

-- | The device and the inode.
data FileIdentity = FileIdentity Int Int
  deriving (Eq)

identify :: Int -> IO FileKind
identify (I# file) = IO $ \s -> case fdIdentity# file s of
  (# s', 0#, device, inode #) -> (# s', Regular (FileIdentity (I# device) (I# inode)) #)
  (# s', 1#, _, _ #) -> (# s', Directory #)
  (# s', _, _, _ #) -> (# s', Special #)

isRegularFile :: String -> IO Bool
isRegularFile path = encodeName path >>= \(Name name) -> fmap (== 0) (unchecked (\s -> pathKind# name s))
