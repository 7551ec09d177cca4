{-# LANGUAGE BangPatterns #-}

-- | Choosing where the lines of a document break. The result is a lazy stream, so weighing a choice costs no more than
-- the rest of the current line, and that work is kept if the choice stands.
module Text.PrettyPrint.Internal.Layout (Stream (..), Policy (..), layOut) where

import Text.PrettyPrint.Internal.Doc hiding ((<>))

data Stream
  = End
  | Emit !Int TextDetails Stream  -- ^ Text, with its width.
  | Indent !Int Stream            -- ^ Begins each line.
  | Break Stream
  | Impossible                    -- ^ A break where there must be none. A 'Policy' never picks a line that has one.

data Policy
  = Within !Int !Int  -- ^ The longest line, and the most text on one apart from its indentation.
  | FewestBreaks
  | MostBreaks

-- | Columns are counted from the page's left edge, and may be negative.
data Cursor = Cursor { lineNumber :: !Int, lineStart :: !Int, column :: !Int }

type Continuation = Cursor -> Stream

-- | Inside the one-line alternative of a choice, every choice goes the same way and no line may break.
data Freedom = MayBreak | OneLine

layOut :: Policy -> Doc -> Stream
layOut _ Empty = End
layOut policy (Filled (Block margin whole)) = Indent margin (place MayBreak whole (const End) (Cursor 0 margin margin))
  where
    place :: Freedom -> Shape -> Continuation -> Continuation
    place freedom body next !start = case body of
      Atom width details -> emit width details next start
      Beside spacing first second -> place freedom first (beside freedom spacing second next) start
      Above overlap first second -> place freedom (shape first) (below freedom overlap (originOf first) second next) start
      AllOrNothing spacing first rest ->
        let across = beside OneLine spacing (case spacing of { Touching -> hcat rest; Spaced -> hsep rest }) next
            down = below freedom MayOverlap (originOf first) (vcat rest) next
            afterFirst
              | all isEmpty rest = next
              | otherwise = unlessBrokenSince start (choose freedom across down) down
         in place freedom (shape first) afterFirst start
      Paragraph spacing first rest ->
        let continue from parts = case dropWhile isEmpty parts of
              [] -> next
              part : later ->
                let across cursor = beside OneLine spacing part (continue cursor later) cursor
                    down = below freedom MayOverlap (originOf first) (choiceOf (Paragraph spacing) (part : later)) next
                 in unlessBrokenSince from (choose freedom across down) down
         in place freedom (shape first) (continue start rest) start
      where
        originOf first = column start - indentation first

    beside :: Freedom -> Spacing -> Doc -> Continuation -> Continuation
    beside _ _ Empty next = next
    beside freedom Touching (Filled block) next = place freedom (shape block) next
    beside freedom Spaced (Filled block) next = emit 1 (Chr ' ') (place freedom (shape block) next)

    below :: Freedom -> Overlap -> Int -> Doc -> Continuation -> Continuation
    below _ _ _ Empty next cursor = next cursor
    below freedom overlap origin (Filled (Block columns body)) next cursor = case (overlap, freedom) of
      (MayOverlap, _) | gap > 0 -> emit gap (Str (replicate gap ' ')) rest cursor
      (_, OneLine) -> Impossible
      (_, MayBreak) -> Break (Indent target (rest (Cursor (lineNumber cursor + 1) target target)))
      where
        target = origin + columns
        gap = target - column cursor
        rest = place freedom body next

    choose :: Freedom -> Continuation -> Continuation -> Continuation
    choose OneLine across _ cursor = across cursor
    choose MayBreak across down cursor = if acceptable then attempt else down cursor
      where
        attempt = across cursor
        acceptable = case policy of
          Within width ribbon -> lineFits (min width (lineStart cursor + ribbon) - column cursor) attempt
          FewestBreaks -> lineFits maxBound attempt
          MostBreaks -> False

emit :: Int -> TextDetails -> Continuation -> Continuation
emit width details next cursor = Emit width details (next cursor { column = column cursor + width })

unlessBrokenSince :: Cursor -> Continuation -> Continuation -> Continuation
unlessBrokenSince start sameLine laterLine cursor
  | lineNumber cursor == lineNumber start = sameLine cursor
  | otherwise = laterLine cursor

lineFits :: Int -> Stream -> Bool
lineFits room stream = room >= 0 && case stream of
  Emit width _ rest -> lineFits (room - width) rest
  Impossible -> False
  _ -> True
