-- | Ways of splitting that are put together from parts.
module Data.List.Split.Internal
  ( Splitter, split, oneOf, onSublist, whenElt, dropDelims, keepDelimsL, keepDelimsR, condense
  , dropInitBlank, dropFinalBlank, dropInnerBlanks, dropBlanks, startsWith, startsWithOneOf, endsWith, endsWithOneOf
  ) where

data Fate = Dropped | Apart | WithNext | WithPrevious

-- | What is done about separators that follow each other.
data Runs = KeepBlanks | DropBlanks | Condense

data Splitter a = Splitter
  { separator :: [a -> Bool], fate :: Fate, runs :: Runs, keepsFirstBlank :: Bool, keepsLastBlank :: Bool }

-- | A field, and then each separator with the field after it.
type Fields a = ([a], [([a], [a])])

fieldsOf :: [a -> Bool] -> [a] -> Fields a
fieldsOf [] list = ([], [([], [x]) | x <- list])
fieldsOf tests list = case list of
  _ | matches tests list, (mark, rest) <- splitAt (length tests) list ->
    let (field, others) = fieldsOf tests rest in ([], (mark, field) : others)
  x : rest -> let (field, others) = fieldsOf tests rest in (x : field, others)
  [] -> ([], [])
  where
    matches (test : others) (x : rest) = test x && matches others rest
    matches others _ = null others

split :: Splitter a -> [a] -> [[a]]
split how list = trimEnd (trimStart (pieces first (condensed others)))
  where
    (first, others) = fieldsOf (separator how) list
    condensed ((mark, []) : (next, field) : rest) | Condense <- runs how = condensed ((mark ++ next, field) : rest)
    condensed (pair : rest) = pair : condensed rest
    condensed [] = []
    pieces field [] = [field]
    pieces field ((mark, next) : rest) = case fate how of
      Dropped -> field : after
      Apart -> field : mark : after
      WithNext -> field : pieces (mark ++ next) rest
      WithPrevious -> (field ++ mark) : after
      where
        after = case (runs how, next, rest, fate how) of
          (DropBlanks, [], _ : _, WithPrevious) -> pieces next rest
          (DropBlanks, [], _ : _, _) -> tail (pieces next rest)
          _ -> pieces next rest
    trimStart ([] : rest) | not (keepsFirstBlank how) = rest
    trimStart kept = kept
    trimEnd [[]] | not (keepsLastBlank how) = []
    trimEnd (piece : rest) = piece : trimEnd rest
    trimEnd [] = []

whenElt :: (a -> Bool) -> Splitter a
whenElt test = Splitter [test] Apart KeepBlanks True True

oneOf, onSublist, startsWith, startsWithOneOf, endsWith, endsWithOneOf :: Eq a => [a] -> Splitter a
oneOf marks = whenElt (`elem` marks)
onSublist mark = Splitter (map (==) mark) Apart KeepBlanks True True
startsWith = dropInitBlank . keepDelimsL . onSublist
startsWithOneOf = dropInitBlank . keepDelimsL . oneOf
endsWith = dropFinalBlank . keepDelimsR . onSublist
endsWithOneOf = dropFinalBlank . keepDelimsR . oneOf

dropDelims, keepDelimsL, keepDelimsR, condense, dropInitBlank, dropFinalBlank, dropInnerBlanks, dropBlanks
  :: Splitter a -> Splitter a
dropDelims how = how {fate = Dropped}
keepDelimsL how = how {fate = WithNext}
keepDelimsR how = how {fate = WithPrevious}
condense how = how {runs = Condense}
dropInitBlank how = how {keepsFirstBlank = False}
dropFinalBlank how = how {keepsLastBlank = False}
dropInnerBlanks how = how {runs = DropBlanks}
dropBlanks = dropInitBlank . dropFinalBlank . condense
