-- | Hughes and Peyton Jones's pretty-printing combinators.
module Text.PrettyPrint.HughesPJ
  ( Doc, TextDetails (..), empty, isEmpty, char, text, ptext, sizedText, zeroWidthText
  , int, integer, float, double, rational
  , semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace
  , parens, brackets, braces, quotes, doubleQuotes
  , maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes
  , (<>), (<+>), hcat, hsep, ($$), ($+$), vcat, sep, cat, fsep, fcat, nest, hang, punctuate, reduceDoc
  , Style (..), Mode (..), style, render, renderStyle, fullRender
  ) where

import Control.DeepSeq (NFData (..))
import Data.String (IsString (..))
import Prelude hiding ((<>))
import qualified Prelude (Semigroup (..))
import Text.PrettyPrint.Internal.Doc
import Text.PrettyPrint.Internal.Render

instance Show Doc where
  showsPrec _ doc rest = fullRender (mode style) (lineLength style) (ribbonsPerLine style) txtPrinter rest doc

instance Eq Doc where
  a == b = render a == render b

instance Semigroup Doc where
  (<>) = (<>)

instance Monoid Doc where
  mempty = empty

instance IsString Doc where
  fromString = text

instance NFData Doc where
  rnf doc = rnf (render doc)

int :: Int -> Doc
int = text . show

integer :: Integer -> Doc
integer = text . show

float :: Float -> Doc
float = text . show

double :: Double -> Doc
double = text . show

rational :: Rational -> Doc
rational = text . show

semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace :: Doc
semi = char ';'
comma = char ','
colon = char ':'
space = char ' '
equals = char '='
lparen = char '('
rparen = char ')'
lbrack = char '['
rbrack = char ']'
lbrace = char '{'
rbrace = char '}'

enclose :: Char -> Char -> Doc -> Doc
enclose open close doc = char open <> doc <> char close

parens, brackets, braces, quotes, doubleQuotes :: Doc -> Doc
parens = enclose '(' ')'
brackets = enclose '[' ']'
braces = enclose '{' '}'
quotes = enclose '\'' '\''
doubleQuotes = enclose '"' '"'

wrapIf :: (Doc -> Doc) -> Bool -> Doc -> Doc
wrapIf wrap wanted = if wanted then wrap else id

maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes :: Bool -> Doc -> Doc
maybeParens = wrapIf parens
maybeBrackets = wrapIf brackets
maybeBraces = wrapIf braces
maybeQuotes = wrapIf quotes
maybeDoubleQuotes = wrapIf doubleQuotes

hang :: Doc -> Int -> Doc -> Doc
hang heading columns body = sep [heading, nest columns body]

punctuate :: Doc -> [Doc] -> [Doc]
punctuate mark (doc : rest@(_ : _)) = (doc <> mark) : punctuate mark rest
punctuate _ docs = docs

-- | A document has no other form to be reduced to.
reduceDoc :: Doc -> Doc
reduceDoc = id
