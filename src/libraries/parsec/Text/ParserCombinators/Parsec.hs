-- | The interface of parsec 2, for parsers of lists.
module Text.ParserCombinators.Parsec (module Exports, CharParser, pzero) where

import Text.Parsec as Exports hiding
  (Parsec, ParsecT, Stream (..), crlf, endOfLine, modifyState, parserFail, parserZero, putState, runP, runPT,
    runParserT)
import Text.Parsec.Prim (parserZero)
import Text.Parsec.String as Exports

type CharParser u = GenParser Char u

pzero :: GenParser t u a
pzero = parserZero
