-- | Version numbers.
module Data.Version (Version (..), makeVersion, showVersion, parseVersion) where

import Data.Char (isAlphaNum, isDigit)
import Data.List (intercalate, sort)
import Text.ParserCombinators.ReadP

data Version = Version {versionBranch :: [Int], versionTags :: [String]}
  deriving (Read, Show)

instance Eq Version where
  Version a these == Version b those = a == b && sort these == sort those

instance Ord Version where
  compare a b = compare (versionBranch a) (versionBranch b)

makeVersion :: [Int] -> Version
makeVersion branch = Version branch []

showVersion :: Version -> String
showVersion (Version branch tags) = intercalate "-" (intercalate "." (map show branch) : tags)

parseVersion :: ReadP Version
parseVersion = Version <$> sepBy1 (read <$> munch1 isDigit) (char '.') <*> many (char '-' >> munch1 isAlphaNum)
