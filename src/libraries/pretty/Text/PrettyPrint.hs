-- | The part of "Text.PrettyPrint.HughesPJ" that most programs need.
module Text.PrettyPrint (module Text.PrettyPrint.HughesPJ) where

import Text.PrettyPrint.HughesPJ hiding
  (maybeBraces, maybeBrackets, maybeDoubleQuotes, maybeParens, maybeQuotes, reduceDoc)
