-- | Taking POSIX paths apart and putting them together.
module System.FilePath
  ( FilePath, pathSeparator, isPathSeparator, isAbsolute, isRelative, (</>), combine, joinPath, splitDirectories
  , splitFileName, takeFileName, dropFileName, replaceFileName, takeDirectory, takeBaseName
  , (<.>), (-<.>), addExtension, splitExtension, takeExtension, dropExtension, replaceExtension, hasExtension
  , pathSeparators, extSeparator, isExtSeparator, searchPathSeparator, isSearchPathSeparator, splitSearchPath
  , getSearchPath, splitExtensions, takeExtensions, dropExtensions, replaceExtensions, stripExtension, isExtensionOf
  , replaceBaseName, replaceDirectory, splitPath, splitDrive, takeDrive, dropDrive, hasDrive, isDrive, joinDrive
  , hasTrailingPathSeparator, addTrailingPathSeparator, dropTrailingPathSeparator
  , normalise, equalFilePath, makeRelative, isValid, makeValid
  ) where

import Data.List (dropWhileEnd, isPrefixOf, isSuffixOf, stripPrefix)
import System.Environment (getEnv)

infixr 7 <.>, -<.>
infixr 5 </>

pathSeparator :: Char
pathSeparator = '/'

isPathSeparator :: Char -> Bool
isPathSeparator = (== '/')

isAbsolute, isRelative, hasExtension :: FilePath -> Bool
isAbsolute = isPrefixOf "/"
isRelative = not . isAbsolute
hasExtension = elem '.' . takeFileName

(</>), combine, replaceFileName :: FilePath -> FilePath -> FilePath
(</>) = combine
combine folder path
  | isAbsolute path = path
  | null folder || null path || "/" `isSuffixOf` folder = folder ++ path
  | otherwise = folder ++ '/' : path
replaceFileName path name = fst (cutAfterLast '/' path) </> name

joinPath :: [FilePath] -> FilePath
joinPath = foldr combine ""

splitDirectories :: FilePath -> [FilePath]
splitDirectories path = [root | not (null root)] ++ parts rest
  where
    (root, rest) = span isPathSeparator path
    parts "" = []
    parts text = let (part, later) = break isPathSeparator text in part : parts (dropWhile isPathSeparator later)

cutAfterLast :: Char -> String -> (String, String)
cutAfterLast mark text = let front = dropWhileEnd (/= mark) text in (front, drop (length front) text)

splitFileName, splitExtension :: FilePath -> (String, String)
splitFileName path = case cutAfterLast '/' path of (folder, name) -> (if null folder then "./" else folder, name)
splitExtension path = case cutAfterLast '.' path of
  (front, back) | hasExtension path -> (init front, '.' : back)
  _ -> (path, "")

takeFileName, dropFileName, takeDirectory, takeBaseName, takeExtension, dropExtension :: FilePath -> String
takeFileName = snd . splitFileName
dropFileName = fst . splitFileName
takeDirectory path = case dropWhileEnd isPathSeparator (dropFileName path) of
  "" -> dropFileName path
  folder -> folder
takeBaseName = dropExtension . takeFileName
takeExtension = snd . splitExtension
dropExtension = fst . splitExtension

(<.>), (-<.>), addExtension, replaceExtension :: FilePath -> String -> FilePath
(<.>) = addExtension
(-<.>) = replaceExtension
addExtension path extension = path ++ ['.' | take 1 extension `notElem` ["", "."]] ++ extension
replaceExtension = addExtension . dropExtension

pathSeparators :: [Char]
pathSeparators = "/"

extSeparator, searchPathSeparator :: Char
extSeparator = '.'
searchPathSeparator = ':'

isExtSeparator, isSearchPathSeparator :: Char -> Bool
isExtSeparator = (== '.')
isSearchPathSeparator = (== ':')

splitSearchPath :: String -> [FilePath]
splitSearchPath text = case break isSearchPathSeparator text of
  (folder, rest) -> (if null folder then "." else folder) : if null rest then [] else splitSearchPath (tail rest)

getSearchPath :: IO [FilePath]
getSearchPath = splitSearchPath <$> getEnv "PATH"

splitExtensions, splitDrive :: FilePath -> (FilePath, String)
splitExtensions path = case cutAfterLast '/' path of
  (folder, name) -> let (stem, extensions) = break isExtSeparator name in (folder ++ stem, extensions)
splitDrive = span isPathSeparator

takeExtensions, dropExtensions, takeDrive, dropDrive :: FilePath -> String
takeExtensions = snd . splitExtensions
dropExtensions = fst . splitExtensions
takeDrive = fst . splitDrive
dropDrive = snd . splitDrive

replaceExtensions, replaceBaseName, replaceDirectory, joinDrive :: FilePath -> String -> FilePath
replaceExtensions = addExtension . dropExtensions
replaceBaseName path name = fst (cutAfterLast '/' path) `joinDrive` (name <.> takeExtension path)
replaceDirectory path folder = folder `joinDrive` takeFileName path
joinDrive front back = if null front || null back then front ++ back else addTrailingPathSeparator front ++ back

stripExtension :: String -> FilePath -> Maybe FilePath
stripExtension extension = fmap reverse . stripPrefix (reverse ("" <.> extension)) . reverse

isExtensionOf :: String -> FilePath -> Bool
isExtensionOf extension path = (if null extension then "." else "" <.> extension) `isSuffixOf` takeExtensions path

-- | Each part keeps the separators after it.
splitPath :: FilePath -> [FilePath]
splitPath "" = []
splitPath path = let (name, rest) = break isPathSeparator path in (name ++ takeDrive rest) : splitPath (dropDrive rest)

hasDrive, isDrive, hasTrailingPathSeparator, isValid :: FilePath -> Bool
hasDrive = isAbsolute
isDrive path = not (null path) && all isPathSeparator path
hasTrailingPathSeparator = isSuffixOf "/"
isValid path = not (null path) && '\0' `notElem` path

addTrailingPathSeparator, dropTrailingPathSeparator, normalise, makeValid :: FilePath -> FilePath
addTrailingPathSeparator path = if hasTrailingPathSeparator path then path else path ++ "/"
dropTrailingPathSeparator path = if isDrive path then path else dropWhileEnd isPathSeparator path
normalise path = if isFolder then addTrailingPathSeparator plain else plain
  where
    parts = ["/" | isAbsolute path] ++ filter (/= ".") (splitDirectories (dropDrive path))
    plain = if null parts then "." else joinPath parts
    isFolder = hasTrailingPathSeparator path || "/." `isSuffixOf` path
makeValid path = if null path then "_" else map (\c -> if c == '\0' then '_' else c) path

equalFilePath :: FilePath -> FilePath -> Bool
equalFilePath a b = dropTrailingPathSeparator (normalise a) == dropTrailingPathSeparator (normalise b)

-- | A path that is not under the root stays as it is.
makeRelative :: FilePath -> FilePath -> FilePath
makeRelative root path
  | equalFilePath root path = "."
  | takeDrive root /= takeDrive path = path
  | otherwise = go (splitPath (dropDrive root)) (splitPath (dropDrive path))
  where
    go [] rest = concat rest
    go (a : more) (b : rest) | equalFilePath a b = go more rest
    go _ _ = path
