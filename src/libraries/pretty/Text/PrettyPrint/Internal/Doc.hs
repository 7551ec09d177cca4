-- | Documents, and the ways to join them. Nothing is laid out here: see "Text.PrettyPrint.Internal.Layout".
module Text.PrettyPrint.Internal.Doc where

import Prelude hiding ((<>))

infixl 6 <>, <+>
infixl 5 $$, $+$

data TextDetails = Chr !Char | Str String | PStr String
  deriving (Eq, Show)

data Doc = Empty | Filled !Block

-- | A document with some text. Every layout of it indents the first line alike, so that amount is kept apart, and a
-- shape simply starts wherever the cursor is.
data Block = Block { indentation :: !Int, shape :: Shape }

-- | The first part of a shape keeps the indentation that it had when it was joined, since that of the later parts is
-- relative to it. Those are not looked at until they are laid out, so an endless document can be printed.
data Shape
  = Atom !Int TextDetails
  | Beside Spacing Shape Doc
  | Above Overlap Block Doc
  | AllOrNothing Spacing Block [Doc]
  | Paragraph Spacing Block [Doc]

data Spacing = Touching | Spaced

-- | Whether a part may go on the last line of the one above it, where that ends before this one begins.
data Overlap = MayOverlap | NoOverlap

empty :: Doc
empty = Empty

isEmpty :: Doc -> Bool
isEmpty Empty = True
isEmpty _ = False

atom :: Int -> TextDetails -> Doc
atom width details = Filled (Block 0 (Atom width details))

char :: Char -> Doc
char c = atom 1 (Chr c)

text, ptext, zeroWidthText :: String -> Doc
text string = atom (length string) (Str string)
ptext string = atom (length string) (PStr string)
zeroWidthText = sizedText 0

sizedText :: Int -> String -> Doc
sizedText width string = atom width (Str string)

nest :: Int -> Doc -> Doc
nest _ Empty = Empty
nest extra (Filled (Block columns body)) = Filled (Block (columns + extra) body)

joinWith :: (Block -> Doc -> Shape) -> Doc -> Doc -> Doc
joinWith _ Empty second = second
joinWith join (Filled first) second = Filled (Block (indentation first) (join first second))

(<>), (<+>), ($$), ($+$) :: Doc -> Doc -> Doc
(<>) = joinWith (Beside Touching . shape)
(<+>) = joinWith (Beside Spaced . shape)
($$) = joinWith (Above MayOverlap)
($+$) = joinWith (Above NoOverlap)

hcat, hsep, vcat :: [Doc] -> Doc
hcat = foldr (<>) Empty
hsep = foldr (<+>) Empty
vcat = foldr ($$) Empty

choiceOf :: (Block -> [Doc] -> Shape) -> [Doc] -> Doc
choiceOf join parts = case dropWhile isEmpty parts of
  Filled first : rest -> Filled (Block (indentation first) (join first rest))
  _ -> Empty

-- | All on one line if that fits, and otherwise one above another.
sep, cat :: [Doc] -> Doc
sep = choiceOf (AllOrNothing Spaced)
cat = choiceOf (AllOrNothing Touching)

-- | As many on each line as fit.
fsep, fcat :: [Doc] -> Doc
fsep = choiceOf (Paragraph Spaced)
fcat = choiceOf (Paragraph Touching)
