{-# LANGUAGE MagicHash #-}
-- | Files and folders.
module System.Directory
  ( doesFileExist, doesDirectoryExist, doesPathExist, pathIsSymbolicLink, getFileSize
  , removeFile, renameFile, renamePath, copyFile, createFileLink, createDirectoryLink, getSymbolicLinkTarget
  , createDirectory, createDirectoryIfMissing, removeDirectory, removeDirectoryRecursive, removePathForcibly
  , renameDirectory, listDirectory, getDirectoryContents
  , getCurrentDirectory, setCurrentDirectory, withCurrentDirectory, makeAbsolute, canonicalizePath
  , makeRelativeToCurrentDirectory, getHomeDirectory, getTemporaryDirectory, getAppUserDataDirectory
  , XdgDirectory (..), getXdgDirectory, findFile, findFiles, findExecutable, exeExtension
  , Permissions, readable, writable, executable, searchable, emptyPermissions, getPermissions, setPermissions
  , setOwnerReadable, setOwnerWritable, setOwnerExecutable, setOwnerSearchable, copyPermissions
  , getAccessTime, getModificationTime, setAccessTime, setModificationTime
  , copyFileWithMetadata, removeDirectoryLink, isSymbolicLink, getUserDocumentsDirectory, XdgDirectoryList (..)
  , getXdgDirectoryList, findFileWith, findFilesWith, findExecutables, findExecutablesInDirectories
  ) where

import Control.Exception (bracket, bracketOnError)
import Control.Monad
import Data.Bits (complement, (.&.), (.|.))
import qualified Data.ByteString.Lazy as Lazy
import Data.Maybe (fromMaybe, listToMaybe)
import Data.Time.Clock (UTCTime)
import Data.Time.Clock.POSIX
import GHC.IO.Bytes (Name (..), encodeName)
import GHC.IO.Descriptor (checked)
import GHC.Prim (pathKind#, removePath#, renamePath#)
import System.Environment (getEnv, lookupEnv)
import System.FilePath
import System.IO
import System.IO.Error
import qualified System.Posix.Directory as Posix
import System.Posix.Files hiding (isSymbolicLink)
import qualified System.Posix.Files as Posix

-- | As 'pathKind#' gives it, if there is anything at the path.
kindOf :: FilePath -> IO (Maybe Int)
kindOf path = encodeName path >>= \(Name name) ->
  either (const Nothing) Just <$> tryIOError (checked (\s -> pathKind# name s))

doesFileExist, doesDirectoryExist, doesPathExist :: FilePath -> IO Bool
doesFileExist path = maybe False (/= 1) <$> kindOf path
doesDirectoryExist path = (== Just 1) <$> kindOf path
doesPathExist path = (/= Nothing) <$> kindOf path

blaming :: String -> FilePath -> IO Int -> IO ()
blaming operation path = void . modifyIOError (\problem -> problem `ioeSetLocation` operation `ioeSetFileName` path)

removeFile :: FilePath -> IO ()
removeFile path = blaming "removeFile" path (encodeName path >>= \(Name name) -> checked (\s -> removePath# name s))

renameFile :: FilePath -> FilePath -> IO ()
renameFile old new = blaming "renameFile" old $ do
  Name from <- encodeName old
  Name to <- encodeName new
  checked (\s -> renamePath# from to s)

getFileSize :: FilePath -> IO Integer
getFileSize = fmap (toInteger . fileSize) . getFileStatus

pathIsSymbolicLink, isSymbolicLink :: FilePath -> IO Bool
pathIsSymbolicLink = fmap Posix.isSymbolicLink . getSymbolicLinkStatus
isSymbolicLink = pathIsSymbolicLink

removeDirectoryLink :: FilePath -> IO ()
removeDirectoryLink = removeFile

copyFileWithMetadata :: FilePath -> FilePath -> IO ()
copyFileWithMetadata source target = getFileStatus source >>= \status ->
  copyFile source target >> setFileTimesHiRes target (accessTimeHiRes status) (modificationTimeHiRes status)

renamePath, renameDirectory, copyFile, copyPermissions, createFileLink, createDirectoryLink
  :: FilePath -> FilePath -> IO ()
renamePath = rename
renameDirectory old = rename (addTrailingPathSeparator old)
copyFile source target = bracketOnError (openBinaryTempFile (takeDirectory target) ".copyFile.tmp") discard $
  \(draft, output) -> do
    withBinaryFile source ReadMode (Lazy.hGetContents >=> Lazy.hPut output)
    hClose output >> copyPermissions source draft >> rename draft target
  where discard (draft, output) = tryIOError (hClose output) >> tryIOError (removeLink draft)
copyPermissions source target = getFileStatus source >>= setFileMode target . (.&. 0o7777) . fileMode
createFileLink = createSymbolicLink
createDirectoryLink = createSymbolicLink

getSymbolicLinkTarget, makeAbsolute, canonicalizePath, makeRelativeToCurrentDirectory, getAppUserDataDirectory
  :: FilePath -> IO FilePath
getSymbolicLinkTarget = readSymbolicLink
makeAbsolute path = (if hasTrailingPathSeparator path then id else dropTrailingPathSeparator) . normalise
  <$> if isAbsolute path then return path else (</> path) <$> getCurrentDirectory
canonicalizePath = makeAbsolute >=> follow (40 :: Int) "/" . tail . splitDirectories
  where
    follow _ done [] = return done
    follow links done (".." : rest) = follow links (takeDirectory done) rest
    follow links done (name : rest) = tryIOError (readSymbolicLink (done </> name)) >>= \found -> case found of
      Right target | links > 0 -> follow (links - 1) "/" (tail (splitDirectories (normalise (done </> target))) ++ rest)
      _ -> follow links (done </> name) rest
makeRelativeToCurrentDirectory path = (`makeRelative` path) <$> getCurrentDirectory
getAppUserDataDirectory name = (</> ('.' : name)) <$> getHomeDirectory

createDirectory, removeDirectory, removeDirectoryRecursive, removePathForcibly, setCurrentDirectory :: FilePath -> IO ()
createDirectory path = Posix.createDirectory path accessModes
removeDirectory = Posix.removeDirectory
removeDirectoryRecursive path = do
  status <- getSymbolicLinkStatus path
  if isDirectory status then removeTree (const (return ())) path else removeDirectory path
removePathForcibly path = removeTree (void . tryIOError . (`setFileMode` ownerModes)) path
  `catchIOError` \problem -> unless (isDoesNotExistError problem) (ioError problem)
setCurrentDirectory = Posix.changeWorkingDirectory

-- | It follows no link. The action is run on each folder before that is read.
removeTree :: (FilePath -> IO ()) -> FilePath -> IO ()
removeTree prepare path = getSymbolicLinkStatus path >>= \status ->
  if isDirectory status
    then prepare path >> listDirectory path >>= mapM_ (removeTree prepare . (path </>)) >> removeDirectory path
    else removeLink path

-- | The flag asks for its parents too.
createDirectoryIfMissing :: Bool -> FilePath -> IO ()
createDirectoryIfMissing withParents path = attempt `catchIOError` \problem ->
  if withParents && isDoesNotExistError problem && parent /= path
    then createDirectoryIfMissing True parent >> attempt
    else ioError problem
  where
    parent = takeDirectory (dropTrailingPathSeparator path)
    attempt = unless (null path) $
      createDirectory path `catchIOError` \problem -> doesDirectoryExist path >>= (`unless` ioError problem)

listDirectory, getDirectoryContents :: FilePath -> IO [FilePath]
listDirectory = fmap (filter (`notElem` [".", ".."])) . getDirectoryContents
getDirectoryContents path = modifyIOError within (bracket (Posix.openDirStream path) Posix.closeDirStream (go []))
  where
    within problem = problem `ioeSetLocation` ("getDirectoryContents:" ++ ioeGetLocation problem)
    go found stream =
      Posix.readDirStream stream >>= \name -> if null name then return found else go (name : found) stream

getCurrentDirectory, getHomeDirectory, getUserDocumentsDirectory, getTemporaryDirectory :: IO FilePath
getUserDocumentsDirectory = getHomeDirectory
getCurrentDirectory = Posix.getWorkingDirectory
getHomeDirectory = getEnv "HOME"
getTemporaryDirectory = fromMaybe "/tmp" <$> lookupEnv "TMPDIR"

withCurrentDirectory :: FilePath -> IO a -> IO a
withCurrentDirectory path action =
  bracket getCurrentDirectory setCurrentDirectory (\_ -> setCurrentDirectory path >> action)

data XdgDirectory = XdgData | XdgConfig | XdgCache
  deriving (Eq, Ord, Show, Read, Bounded, Enum)

getXdgDirectory :: XdgDirectory -> FilePath -> IO FilePath
getXdgDirectory kind name = do
  chosen <- mfilter isAbsolute <$> lookupEnv variable
  normalise . (</> name) <$> maybe ((</> usual) <$> getHomeDirectory) return chosen
  where
    (variable, usual) = case kind of
      XdgData -> ("XDG_DATA_HOME", ".local/share")
      XdgConfig -> ("XDG_CONFIG_HOME", ".config")
      XdgCache -> ("XDG_CACHE_HOME", ".cache")

data XdgDirectoryList = XdgDataDirs | XdgConfigDirs
  deriving (Eq, Ord, Show, Read, Bounded, Enum)

getXdgDirectoryList :: XdgDirectoryList -> IO [FilePath]
getXdgDirectoryList XdgDataDirs = maybe ["/usr/local/share/", "/usr/share/"] splitSearchPath <$> lookupEnv "XDG_DATA_DIRS"
getXdgDirectoryList XdgConfigDirs = maybe ["/etc/xdg"] splitSearchPath <$> lookupEnv "XDG_CONFIG_DIRS"

findFilesWith :: (FilePath -> IO Bool) -> [FilePath] -> String -> IO [FilePath]
findFilesWith wanted folders = findFiles folders >=> filterM wanted

findFileWith :: (FilePath -> IO Bool) -> [FilePath] -> String -> IO (Maybe FilePath)
findFileWith wanted folders = fmap listToMaybe . findFilesWith wanted folders

findFiles :: [FilePath] -> String -> IO [FilePath]
findFiles folders name = filterM doesFileExist (if isAbsolute name then [name] else map (</> name) folders)

findFile :: [FilePath] -> String -> IO (Maybe FilePath)
findFile folders = fmap listToMaybe . findFiles folders

findExecutable :: String -> IO (Maybe FilePath)
findExecutable = fmap listToMaybe . findExecutables

findExecutables :: String -> IO [FilePath]
findExecutables name = getSearchPath >>= (`findExecutablesInDirectories` name)

findExecutablesInDirectories :: [FilePath] -> String -> IO [FilePath]
findExecutablesInDirectories = findFilesWith (fmap executable . getPermissions)

exeExtension :: String
exeExtension = ""

data Permissions = Permissions {readable, writable, executable, searchable :: Bool}
  deriving (Eq, Ord, Show, Read)

emptyPermissions :: Permissions
emptyPermissions = Permissions False False False False

setOwnerReadable, setOwnerWritable, setOwnerExecutable, setOwnerSearchable :: Bool -> Permissions -> Permissions
setOwnerReadable flag permissions = permissions {readable = flag}
setOwnerWritable flag permissions = permissions {writable = flag}
setOwnerExecutable flag permissions = permissions {executable = flag}
setOwnerSearchable flag permissions = permissions {searchable = flag}

getPermissions :: FilePath -> IO Permissions
getPermissions path = do
  isFolder <- isDirectory <$> getFileStatus path
  entered <- fileAccess path False False True
  Permissions <$> fileAccess path True False False <*> fileAccess path False True False
    <*> pure (entered && not isFolder) <*> pure (entered && isFolder)

setPermissions :: FilePath -> Permissions -> IO ()
setPermissions path (Permissions r w x s) = getFileStatus path >>= \status ->
  setFileMode path (fileMode status .&. 0o7777 .&. complement ownerModes .|. sum [mode | (True, mode) <- wanted])
  where wanted = [(r, ownerReadMode), (w, ownerWriteMode), (x || s, ownerExecuteMode)]

getAccessTime, getModificationTime :: FilePath -> IO UTCTime
getAccessTime = fmap (posixSecondsToUTCTime . accessTimeHiRes) . getFileStatus
getModificationTime = fmap (posixSecondsToUTCTime . modificationTimeHiRes) . getFileStatus

setAccessTime, setModificationTime :: FilePath -> UTCTime -> IO ()
setAccessTime path time =
  getFileStatus path >>= setFileTimesHiRes path (utcTimeToPOSIXSeconds time) . modificationTimeHiRes
setModificationTime path time =
  getFileStatus path >>= \status -> setFileTimesHiRes path (accessTimeHiRes status) (utcTimeToPOSIXSeconds time)
