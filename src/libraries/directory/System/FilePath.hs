-- | Taking POSIX paths apart and putting them together.
module System.FilePath
  ( FilePath, pathSeparator, isPathSeparator, isAbsolute, isRelative, (</>), combine, joinPath, splitDirectories
  , splitFileName, takeFileName, dropFileName, replaceFileName, takeDirectory, takeBaseName
  , (<.>), (-<.>), addExtension, splitExtension, takeExtension, dropExtension, replaceExtension, hasExtension
  ) where

import Data.List (dropWhileEnd, isPrefixOf, isSuffixOf)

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
