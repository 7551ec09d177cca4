-- | The older name of "Text.Parsec.Prim".
module Text.ParserCombinators.Parsec.Prim (module Exports) where

import Text.Parsec.Prim as Exports
import Text.Parsec.String as Exports (GenParser, Parser, parseFromFile)
import Text.ParserCombinators.Parsec as Exports (pzero)
