-- | What a parser has to say when it fails.
module Text.Parsec.Error
  ( Message (..), messageString, ParseError, errorPos, errorMessages, errorIsUnknown, showErrorMessages
  , newErrorMessage, newErrorUnknown, addErrorMessage, setErrorPos, setErrorMessage, mergeError
  ) where

import Data.Function (on)
import Data.List (intercalate, nub, sort)
import Text.Parsec.Pos

-- | Messages are compared by their constructor alone.
data Message = SysUnExpect !String | UnExpect !String | Expect !String | Message !String

rank :: Message -> Int
rank SysUnExpect {} = 0
rank UnExpect {} = 1
rank Expect {} = 2
rank Message {} = 3

instance Eq Message where
  (==) = (==) `on` rank

instance Ord Message where
  compare = compare `on` rank

messageString :: Message -> String
messageString (SysUnExpect text) = text
messageString (UnExpect text) = text
messageString (Expect text) = text
messageString (Message text) = text

data ParseError = ParseError !SourcePos [Message]

instance Eq ParseError where
  (==) = (==) `on` \problem -> (errorPos problem, map messageString (errorMessages problem))

instance Show ParseError where
  show problem = show (errorPos problem) ++ ":" ++
    showErrorMessages "or" "unknown parse error" "expecting" "unexpected" "end of input" (errorMessages problem)

errorPos :: ParseError -> SourcePos
errorPos (ParseError place _) = place

errorMessages :: ParseError -> [Message]
errorMessages (ParseError _ messages) = sort messages

errorIsUnknown :: ParseError -> Bool
errorIsUnknown (ParseError _ messages) = null messages

newErrorUnknown :: SourcePos -> ParseError
newErrorUnknown place = ParseError place []

newErrorMessage :: Message -> SourcePos -> ParseError
newErrorMessage message place = ParseError place [message]

-- | The second drops the other messages of the same sort.
addErrorMessage, setErrorMessage :: Message -> ParseError -> ParseError
addErrorMessage message (ParseError place others) = ParseError place (message : others)
setErrorMessage message (ParseError place others) = ParseError place (message : filter (/= message) others)

setErrorPos :: SourcePos -> ParseError -> ParseError
setErrorPos place (ParseError _ messages) = ParseError place messages

-- | One that says something beats one that does not; then the one that got further wins.
mergeError :: ParseError -> ParseError -> ParseError
mergeError one@(ParseError here these) other@(ParseError there those) =
  case compare (null those) (null these) <> compare here there of
    GT -> one
    LT -> other
    EQ -> ParseError here (these ++ those)

-- | Given the words for: or, unknown parse error, expecting, unexpected, end of input.
showErrorMessages :: String -> String -> String -> String -> String -> [Message] -> String
showErrorMessages _ unknown _ _ _ [] = unknown
showErrorMessages orWord _ expecting unexpected endOfInput messages =
  concatMap ('\n' :)
    (distinct [found, listed [unexpected] (ofRank 1), listed [expecting] (ofRank 2), listed [] (ofRank 3)])
  where
    ofRank wanted = [messageString message | message <- messages, rank message == wanted]
    distinct = nub . filter (not . null)
    found = case (ofRank 0, ofRank 1) of
      (token : _, []) -> unwords [unexpected, if null token then endOfInput else token]
      _ -> ""
    listed lead texts = case distinct texts of
      [] -> ""
      [only] -> unwords (lead ++ [only])
      several -> unwords (lead ++ [intercalate ", " (init several), orWord, last several])
