-- | Places in a text.
module Text.Parsec.Pos
  ( SourceName, Line, Column, SourcePos, sourceName, sourceLine, sourceColumn, newPos, initialPos
  , incSourceLine, incSourceColumn, setSourceName, setSourceLine, setSourceColumn, updatePosChar, updatePosString
  ) where

import Data.List (foldl')

type SourceName = String
type Line = Int
type Column = Int

data SourcePos = SourcePos {sourceName :: SourceName, sourceLine :: !Line, sourceColumn :: !Column}
  deriving (Eq, Ord)

instance Show SourcePos where
  show (SourcePos name line column) =
    concat ["\"" ++ name ++ "\" " | not (null name)] ++ "(line " ++ show line ++ ", column " ++ show column ++ ")"

newPos :: SourceName -> Line -> Column -> SourcePos
newPos = SourcePos

initialPos :: SourceName -> SourcePos
initialPos name = SourcePos name 1 1

incSourceLine, incSourceColumn, setSourceLine, setSourceColumn :: SourcePos -> Int -> SourcePos
incSourceLine place count = setSourceLine place (sourceLine place + count)
incSourceColumn place count = setSourceColumn place (sourceColumn place + count)
setSourceLine place line = place {sourceLine = line}
setSourceColumn place column = place {sourceColumn = column}

setSourceName :: SourcePos -> SourceName -> SourcePos
setSourceName place name = place {sourceName = name}

updatePosChar :: SourcePos -> Char -> SourcePos
updatePosChar (SourcePos name line column) c
  | c == '\n' = SourcePos name (line + 1) 1
  | c == '\t' = SourcePos name line ((column + 7) `div` 8 * 8 + 1)
  | otherwise = SourcePos name line (column + 1)

updatePosString :: SourcePos -> String -> SourcePos
updatePosString = foldl' updatePosChar
